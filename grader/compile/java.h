// The class names that javac and java must be told, found in the source.
#pragma once

#include <string>
#include <string_view>

namespace grader {

struct JavaNames {
    // What the file must be named after. "Main" if no class is public.
    std::string public_class = "Main";
    // As the JVM names it, such as "boj.Outer$Inner". Empty if no class has a main method.
    std::string main_class;
};

// Accepts any text; what is not Java is left for the compiler to reject.
JavaNames java_names(std::string_view source);

}  // namespace grader
