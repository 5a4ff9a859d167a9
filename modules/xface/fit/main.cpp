// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Makes every number that is built into xface. doc/strangers.md says when and how to run it.

#include "priors.hpp"
#include "rules.hpp"

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>

int main(int argc, char** argv)
try
{
    const char* data = std::getenv("XFACE_TEST_DATA");
    if (argc < 3 || argc > 4 || data == nullptr)
    {
        std::cerr << "Usage: XFACE_TEST_DATA=FOLDER xface_fit priors|RULE OUTPUT [NETWORK.onnx]\n";
        return 2;
    }
    const std::string name = argv[1];
    std::ostringstream text;
    if (name == "priors")
        fit::writePriors(data, text);
    else
        fit::writeRule({name, data, argc > 3 ? argv[3] : ""}, text, std::cout);
    if (!(std::ofstream(argv[2]) << text.str() << std::flush))
        throw std::runtime_error(std::string("Cannot write ") + argv[2]);
    return 0;
}
catch (const std::exception& error)
{
    std::cerr << error.what() << '\n';
    return 1;
}
