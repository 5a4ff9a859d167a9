{"dnn", {100, std::vector<float>(2 * kFacts), std::vector<float>(kUnitWeights)}},
