# Translates a subset of GLSL to HLSL and to WGSL, by regular expressions. The subset has:
# - the types bool, int, float, vec2 to vec4 and mat4, and structs with one member a line;
# - one declaration a line, with an initializer; braces around each branch and loop; and no conditional operator;
# - constructors with all their components, and only built-in functions that have one name in all three languages;
# - no overloads, no assignment to a parameter unless it is `out`, and no index of a matrix;
# - one matrix product, `m * v`, which the other code calls through eyepoint_transform.

set(identifier "[A-Za-z_][A-Za-z0-9_]*")
set(glsl_type "(bool|int|float|vec[234]|mat4|Eyepoint[A-Za-z]+)")

# Replaces each match of `pattern` in the variable `code`.
function(replace_pattern pattern replacement)
    string(REGEX REPLACE "${pattern}" "${replacement}" code "${code}")
    return(PROPAGATE code)
endfunction()

function(replace_word word replacement)
    replace_pattern("([^A-Za-z0-9_])${word}([^A-Za-z0-9_])" "\\1${replacement}\\2")
    return(PROPAGATE code)
endfunction()

function(translate_to_hlsl code result)
    replace_pattern("#ifdef GL_ES[^#]*#endif\n\n" "")
    replace_pattern("EYEPOINT_GLSL" "EYEPOINT_HLSL")
    replace_pattern("return m [*] v;" "return mul(m, v);")
    replace_pattern("\n    mat4 " "\n    column_major mat4 ")
    replace_word(mat4 float4x4)
    foreach(size 2 3 4)
        replace_word(vec${size} float${size})
        replace_word(vec${size} float${size}) # again, since two matches may share a parenthesis
    endforeach()
    set(${result} "${code}" PARENT_SCOPE)
endfunction()

function(translate_to_wgsl code result)
    replace_pattern("#ifdef GL_ES[^#]*#endif\n\n" "")
    replace_pattern("#ifndef EYEPOINT_GLSL\n#define EYEPOINT_GLSL\n\n|\n#endif\n" "")

    # An `out` parameter becomes a pointer. A call passes it a variable whose name starts with out_.
    string(REGEX MATCHALL "out ${glsl_type} ${identifier}" out_parameters "${code}")
    foreach(parameter ${out_parameters})
        string(REGEX MATCH "${identifier}$" name "${parameter}")
        replace_pattern("\n( +)${name} = " "\n\\1*${name} = ")
    endforeach()
    replace_pattern("out ${glsl_type} (${identifier})" "\\2: ptr<function, \\1>")
    replace_pattern(", (out_${identifier})" ", &\\1")

    # Functions, members, variables and parameters, in that order
    replace_pattern("\n${glsl_type} (${identifier})[(]([^)]*)[)] {" "\nfn \\2(\\3) -> \\1 {")
    replace_pattern("\n    ${glsl_type} (${identifier})\\[([0-9]+)\\];" "\n    \\2: array<\\1, \\3>,")
    replace_pattern("\n    ${glsl_type} (${identifier});" "\n    \\2: \\1,")
    replace_pattern("\n};" "\n}")
    replace_pattern("([ (])${glsl_type} (${identifier}) = " "\\1var \\3: \\2 = ")
    replace_pattern("([ (])${glsl_type} (${identifier})([,)])" "\\1\\3: \\2\\4")

    replace_word(mat4 mat4x4f)
    replace_word(float f32)
    replace_word(int i32)
    foreach(size 2 3 4)
        replace_word(vec${size} vec${size}f)
        replace_word(vec${size} vec${size}f)
    endforeach()
    set(${result} "${code}" PARENT_SCOPE)
endfunction()
