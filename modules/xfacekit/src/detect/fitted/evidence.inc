// Written by `xface_fit_finder evidence`: the facts' weights, and the threshold.
{{0.342F, 0.369F, 2.214F, 0.752F}, 4.777F},
{{0.224F, 0.335F, 1.511F, 1.901F}, 5.916F},
