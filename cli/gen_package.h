// The gen command, when it is given a package.
#pragma once

#include "cli/command.h"

namespace cli {

Exit run_gen_package(const Arguments& arguments);

}  // namespace cli
