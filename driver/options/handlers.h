/* The options that do more than store their value. table.c says which calls which. */
#pragma once

#include "driver/options/table.h"
#include "middle/pass.h"

void choose_goal(Options *options, OptionUse use);
void choose_language(Options *options, OptionUse use);
void choose_standard(Options *options, OptionUse use);
void choose_level(Options *options, OptionUse use);
void choose_debug_level(Options *options, OptionUse use);
void choose_colour(Options *options, OptionUse use);
void choose_visibility(Options *options, OptionUse use);
void choose_linker(Options *options, OptionUse use);
void choose_openmp(Options *options, OptionUse use);
void choose_fast_math(Options *options, OptionUse use);
void choose_contraction(Options *options, OptionUse use);
void choose_flow_protection(Options *options, OptionUse use);
void choose_branch_protection(Options *options, OptionUse use);
void choose_strict_overflow(Options *options, OptionUse use);
void choose_no_builtins(Options *options, OptionUse use);
void choose_freestanding(Options *options, OptionUse use);
void choose_no_standard_libraries(Options *options, OptionUse use);
void choose_static_pie(Options *options, OptionUse use);
void ask_about(Options *options, OptionUse use);

void define_macro(Options *options, OptionUse use);
void undefine_macro(Options *options, OptionUse use);
void map_file_prefix(Options *options, OptionUse use);
void request_only_dependencies(Options *options, OptionUse use);
void add_dependency_target(Options *options, OptionUse use);
void pass_to_preprocessor(Options *options, OptionUse use);
void pass_to_assembler(Options *options, OptionUse use);
void pass_list_to_linker(Options *options, OptionUse use);
void pass_to_linker(Options *options, OptionUse use);
void forward_to_linker(Options *options, OptionUse use);
void add_library(Options *options, OptionUse use);

void set_warning(Options *options, OptionUse use);
void set_pedantic(Options *options, OptionUse use);
void set_error_limit(Options *options, OptionUse use);
void select_remarks(Options *options, OptionUse use);
void switch_pass(Options *options, OptionUse use);
void select_dumps(Options *options, OptionUse use);
void set_bisect_limit(Options *options, OptionUse use);

/* The parts of `text` between commas. */
StringList split_at_commas(Arena *arena, const char *text);

/* The pass of that name, or NO_PASS after an error. */
PassId require_pass(Context *context, const char *name);
