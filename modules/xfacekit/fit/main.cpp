// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Makes the numbers in src/detect/fitted. doc/finding.md says when and how to run it.

#include "fitting.hpp"

#include <fstream>
#include <iostream>
#include <sstream>

int main(int argc, char** argv)
try
{
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    std::ostringstream text;
    if (arguments.size() == 3 && arguments[0] == "verifier")
        fit::writeVerifier(arguments[1], text, std::cout);
    else if (arguments.size() == 4 && arguments[0] == "evidence")
        fit::writeEvidence(arguments[1], arguments[2], text, std::cout);
    else
    {
        std::cerr << "Usage: xface_fit_finder verifier DATA OUTPUT\n"
                     "       xface_fit_finder evidence DATA YUNET OUTPUT\n";
        return 2;
    }
    if (!(std::ofstream(arguments.back()) << text.str() << std::flush))
        throw std::runtime_error("Cannot write " + arguments.back());
    return 0;
}
catch (const std::exception& error)
{
    std::cerr << error.what() << '\n';
    return 1;
}
