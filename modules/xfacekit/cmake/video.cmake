# What src/video needs.
