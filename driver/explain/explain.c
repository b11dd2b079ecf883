/* The page is page.html with one JSON object inserted; its script lays that out. Lines of IR and of
 * assembly are pairs of their text and the number of the source line that they come from. */
#include "driver/explain/explain.h"

#include "middle/ir/text.h"
#include "support/file.h"

#include <ctype.h>
#include <stdio.h>

enum { MAX_SNAPSHOT_BYTES = 64 << 20 };

static const char page[] =
#include "driver/explain/page.inc"
    ;

typedef struct Explanation {
    Compilation *compilation;
    Buffer snapshots; /* JSON */
    Buffer scratch;
} Explanation;

/* Nothing in the result can end the script element that holds it. */
static void print_json_string(Buffer *out, const char *text, size_t length)
{
    buffer_char(out, '"');
    for (const char *next = text; next < text + length; next++) {
        if ((uint8_t)*next < ' ' || strchr("\"\\<", *next))
            buffer_format(out, "\\u%04x", *next);
        else
            buffer_char(out, *next);
    }
    buffer_char(out, '"');
}

static void print_member(Buffer *out, const char *key, const char *text)
{
    buffer_format(out, "\"%s\":", key);
    print_json_string(out, text, strlen(text));
    buffer_char(out, ',');
}

static void print_line(Buffer *out, const char *text, size_t length, uint32_t source_line)
{
    buffer_char(out, '[');
    print_json_string(out, text, length);
    buffer_format(out, ",%u],", source_line);
}

/* Ends a list or an object, each of whose items has a comma after it. */
static void close_items(Buffer *out, const char *closing)
{
    out->length -= out->bytes[out->length - 1] == ',';
    buffer_string(out, closing);
}

/* Zero for a place in another file. */
static uint32_t line_in_input(Compilation *compilation, Location location)
{
    SourcePosition position = source_position(&compilation->context.sources, location);
    return position.path && !strcmp(position.path->text, compilation->job->input->path)
               ? position.line
               : 0;
}

/* Returns the start of the next line. */
static const char *copy_line(Buffer *out, const char *text, uint32_t source_line)
{
    size_t length = strcspn(text, "\n");
    print_line(out, text, length, source_line);
    return text + length + (text[length] == '\n');
}

/* In a function's text, each block is a line with its label and then one for each instruction. */
static void print_ir_lines(Explanation *explanation, const Function *fn)
{
    Buffer *out = &explanation->snapshots;
    explanation->scratch.length = 0;
    print_function(&explanation->scratch, fn);
    const char *text = buffer_text(&explanation->scratch);
    do
        text = copy_line(out, text, 0);
    while (*text == ' ');
    for_each_block (block, fn) {
        text = copy_line(out, text, 0);
        for_each_instruction (value, fn, block)
            text = copy_line(out, text,
                             line_in_input(explanation->compilation,
                                           instruction_of(fn, value)->origin.location));
    }
    while (*text)
        text = copy_line(out, text, 0);
}

static void take_snapshot(Explanation *explanation, const char *pass, const Function *fn)
{
    Buffer *out = &explanation->snapshots;
    if (out->length > MAX_SNAPSHOT_BYTES ||
        source_is_system(&fn->module->context->sources, fn->symbol->location))
        return;
    buffer_char(out, '{');
    print_member(out, "name", fn->symbol->name->text);
    print_member(out, "pass", pass);
    buffer_string(out, "\"lines\":[");
    print_ir_lines(explanation, fn);
    close_items(out, "]},");
}

static void observe(void *observer, PassId pass, const Function *fn)
{
    Explanation *explanation = observer;
    const char *name = pass ? pass_table[pass].name : "front end";
    if (fn) {
        take_snapshot(explanation, name, fn);
        return;
    }
    for_each (symbol, &explanation->compilation->pipeline.module->symbols)
        if ((*symbol)->body)
            take_snapshot(explanation, name, (*symbol)->body);
}

static void print_source(Buffer *out, Compilation *compilation)
{
    const char *path = compilation->job->input->path;
    Buffer text = {0};
    load_file(path, &text);
    print_member(out, "path", path);
    print_member(out, "source", buffer_text(&text));
    print_member(out, "target", compilation->driver->target.toolchain.triple);
    buffer_format(out, "\"level\":%d,", compilation->code.level);
    buffer_free(&text);
}

static void print_remarks(Buffer *out, Compilation *compilation)
{
    buffer_string(out, "\"remarks\":[");
    for_each (remark, &compilation->context.diagnostics.remarks) {
        buffer_char(out, '{');
        print_member(out, "pass", remark->pass);
        print_member(out, "message", remark->message);
        buffer_format(out, "\"missed\":%d,\"line\":%u},", remark->kind == REMARK_MISSED,
                      line_in_input(compilation, remark->location));
    }
    close_items(out, "],");
}

/* Keeps labels and instructions, and takes their source lines from the .loc directives. */
static void print_assembly_lines(Buffer *out, char *text)
{
    enum { INPUT_FILE_NUMBER = 1 };
    uint32_t source_line = 0;
    buffer_string(out, "\"assembly\":[");
    for (const char *line;
         (line = strsep(&text, "\n")) && !starts_with(line, "\t.section .debug_");) {
        unsigned file, number;
        if (sscanf(line, "\t.loc %u %u", &file, &number) == 2)
            source_line = file == INPUT_FILE_NUMBER ? number : 0;
        else if (*line && !starts_with(line, "\t.") && !starts_with(line, ".Lp"))
            print_line(out, line, strlen(line), isspace((uint8_t)*line) ? source_line : 0);
    }
    close_items(out, "],");
}

static void print_page(Buffer *out, Explanation *explanation)
{
    static const char marker[] = "@REPORT@";
    Compilation *compilation = explanation->compilation;
    const char *place = strstr(page, marker);
    buffer_append(out, page, place - page);
    buffer_char(out, '{');
    print_source(out, compilation);
    print_remarks(out, compilation);
    print_assembly_lines(out, buffer_text(&compilation->text));
    buffer_format(out, "\"isCut\":%d,\"snapshots\":[%s",
                  explanation->snapshots.length > MAX_SNAPSHOT_BYTES,
                  buffer_text(&explanation->snapshots));
    close_items(out, "]}");
    buffer_string(out, place + strlen(marker));
}

void explain(Compilation *compilation)
{
    Explanation explanation = {.compilation = compilation};
    compilation->pipeline.observe = observe;
    compilation->pipeline.observer = &explanation;
    compilation->context.diagnostics.keep_remarks = true;
    compilation->code.debug_info = true; /* for the .loc directives; it changes no code */
    compilation->code.debug_prefix_maps.count = 0;
    translate(compilation);

    Buffer html = {0};
    if (!has_errors(&compilation->context))
        print_page(&html, &explanation);
    SWAP(html, compilation->text);
    buffer_free(&html);
    buffer_free(&explanation.snapshots);
    buffer_free(&explanation.scratch);
}
