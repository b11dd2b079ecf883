/* The way through the compiler: translate, simplify the module, and then optimize, emit and free
 * one function at a time, so that the assembler can start on the first of them. */
#include "backend/backend.h"
#include "driver/compile/compilation.h"
#include "driver/lto/embed.h"
#include "driver/lto/whole_program.h"
#include "driver/options/handlers.h"
#include "frontend/frontend.h"
#include "middle/ir/text.h"
#include "support/file.h"

#include <errno.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { FLUSH_SIZE = 32 << 10 };

static double cpu_seconds(const Compilation *compilation)
{
    return compilation->code.time_report ? (double)clock() / CLOCKS_PER_SEC : 0;
}

static void read_ir(Compilation *compilation, Module *module)
{
    Context *context = &compilation->context;
    const char *path = compilation->job->input->path;
    Buffer *contents = &compilation->text;
    if (!(strcmp(path, "-") ? load_file(path, contents) : load_descriptor(STDIN_FILENO, contents)))
        fatal_at(context, NO_LOCATION, "cannot read '%s': %s", path, strerror(errno));
    SourceText *text = source_text_create(&context->sources, contents->bytes, contents->length);
    contents->length = 0;
    const SourceFile *file = source_add_file(
        &context->sources, intern_string(&context->names, path), text, NO_LOCATION, false);
    parse_module(module, text->bytes, file->start);
}

static void run_front_end(Compilation *compilation, Module *module)
{
    double start = cpu_seconds(compilation);
    compilation->context.current_pass = "front end";
    if (compilation->job->program) {
        load_whole_program(compilation->job->program, module);
    } else if (compilation->job->input->kind == INPUT_IR) {
        read_ir(compilation, module);
    } else {
        Preprocessor *preprocessor = start_preprocessor(compilation);
        translate_unit(&compilation->context, &compilation->language, module->target, preprocessor,
                       module);
        finish_preprocessor(compilation, preprocessor);
    }
    compilation->front_end_seconds = cpu_seconds(compilation) - start;
}

static void run_named_passes(Compilation *compilation, const char *list)
{
    verify_input(&compilation->pipeline);
    StringList names = split_at_commas(&compilation->context.arena, list);
    for_each (name, &names)
        if (require_pass(&compilation->context, *name) && !has_errors(&compilation->context))
            run_pass(&compilation->pipeline, find_pass(*name));
}

static bool is_emitted(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_FUNCTION && symbol->body &&
           symbol->linkage != LINKAGE_INLINE_ONLY;
}

static void print_ir(Compilation *compilation, Module *module)
{
    for (uint32_t i = 0; i < module->symbols.count && !compilation->driver->options.passes; i++)
        if (is_emitted(module->symbols.items[i]))
            finish_function(&compilation->pipeline, module->symbols.items[i]->body);
    print_module(&compilation->text, module);
}

static void emit_and_free(Compilation *compilation, Emitter *emitter, Symbol *symbol)
{
    double start = cpu_seconds(compilation);
    compilation->context.current_pass = "back end";
    compilation->context.current_function = symbol->name->text;
    emit_function(emitter, symbol->body);
    destroy_function(symbol->body);
    compilation->context.current_function = NULL;
    compilation->back_end_seconds += cpu_seconds(compilation) - start;
    if (compilation->text.length >= FLUSH_SIZE && !has_errors(&compilation->context) &&
        !compilation->job->is_explanation)
        flush_text(compilation);
}

static void print_assembly(Compilation *compilation, Module *module)
{
    if (keeps_ir(&compilation->driver->options) && !compilation->job->program &&
        !compilation->job->is_explanation)
        embed_ir(module);
    Emitter *emitter = begin_assembly(module, &compilation->text, compilation->job->input->path);
    for (uint32_t i = 0; i < module->symbols.count && !compilation->job->write_error; i++) {
        Symbol *symbol = module->symbols.items[i];
        if (!is_emitted(symbol))
            continue;
        finish_function(&compilation->pipeline, symbol->body);
        if (!has_errors(&compilation->context))
            emit_and_free(compilation, emitter, symbol);
    }
    end_assembly(emitter);
}

static void print_time(const char *phase, double seconds, double total)
{
    if (seconds > 0)
        fprintf(stderr, "  %-24s %9.1f ms %5.1f%%\n", phase, 1000 * seconds, 100 * seconds / total);
}

static void report_times(const Compilation *compilation, double total)
{
    fprintf(stderr, "CPU time for %s, without the assembler:\n", compilation->job->input->path);
    print_time("front end", compilation->front_end_seconds, total);
    for (PassId pass = NO_PASS + 1; pass < PASS_COUNT; pass++)
        print_time(pass_table[pass].name, compilation->pipeline.seconds[pass], total);
    print_time("back end", compilation->back_end_seconds, total);
    print_time("total", total, total);
}

void translate(Compilation *compilation)
{
    const Job *job = compilation->job;
    Context *context = &compilation->context;
    const char *passes = compilation->driver->options.passes;
    double start = cpu_seconds(compilation);
    Module *module =
        create_module(context, job->program ? &job->program->target : &compilation->driver->target,
                      &compilation->code);
    compilation->pipeline.module = module;
    run_front_end(compilation, module);
    if (has_errors(context) || job->goal == GOAL_SYNTAX)
        return;

    if (compilation->pipeline.observe)
        compilation->pipeline.observe(compilation->pipeline.observer, NO_PASS, NULL);
    if (passes)
        run_named_passes(compilation, passes);
    else
        simplify_module(&compilation->pipeline);
    if (!has_errors(context))
        (job->goal == GOAL_IR ? print_ir : print_assembly)(compilation, module);
    if (compilation->code.time_report)
        report_times(compilation, cpu_seconds(compilation) - start);
}
