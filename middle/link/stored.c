/* After a line that gives the version, the length and a checksum, a stored module is a run of
 * fields, each ending in a zero byte: its options, its IR as text, and what that text lacks: the
 * order of the symbols and the places in the source. */
#include "middle/link/stored.h"

#include "middle/ir/text.h"
#include "middle/link/assembly_words.h"
#include "middle/pass.h"
#include "support/context.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define MAGIC "minicc-ir "

/* The options that are stored as numbers, in order. */
#define STORED_OPTIONS(X)  \
    X(level);              \
    X(optimize_size);      \
    X(stack_protector);    \
    X(keep_frame_pointer); \
    X(function_sections);  \
    X(data_sections);      \
    X(math_errno);         \
    X(freestanding);       \
    X(debug_info);         \
    X(check_indirect_calls)

/* Writing. */

typedef struct Writer {
    Module *module;
    Buffer fields, origins;
    Vector(Location) places;
    Map place_numbers; /* by location, from one */
} Writer;

static void write_text(Buffer *out, const char *text)
{
    buffer_append(out, text, strlen(text) + 1);
}

static void write_number(Buffer *out, uint32_t number)
{
    buffer_integer(out, number);
    buffer_char(out, '\0');
}

static void write_location(Writer *writer, Location location)
{
    Arena *arena = &writer->module->scratch;
    location = source_expansion_site(&writer->module->context->sources, location);
    MapValue *number = map_place(arena, &writer->place_numbers, location);
    if (location && !number->number) {
        vector_push(arena, &writer->places, location);
        number->number = writer->places.count;
    }
    write_number(&writer->origins, number->number);
}

static void write_origin(Writer *writer, Origin origin)
{
    write_location(writer, origin.location);
    write_number(&writer->origins, origin.inlined_call);
}

static void write_symbol(Writer *writer, const Symbol *symbol)
{
    write_text(&writer->origins, symbol->name->text);
    write_location(writer, symbol->location);
}

static void write_origins(Writer *writer)
{
    const Module *module = writer->module;
    write_number(&writer->origins, module->inlined_calls.count - 1);
    for (uint32_t i = 1; i < module->inlined_calls.count; i++) {
        write_symbol(writer, module->inlined_calls.items[i].callee);
        write_origin(writer, module->inlined_calls.items[i].call);
    }
    write_number(&writer->origins, module->symbols.count);
    for_each (symbol, &module->symbols) {
        const Function *fn = (*symbol)->body;
        write_symbol(writer, *symbol);
        if (fn)
            for_each_block (block, fn)
                for_each_instruction (value, fn, block)
                    write_origin(writer, instruction_of(fn, value)->origin);
    }
}

/* A path is left empty where it repeats the one before. */
static void write_places(Writer *writer)
{
    const Name *path = NULL;
    write_number(&writer->fields, writer->places.count);
    for_each (location, &writer->places) {
        SourcePosition position = source_position(&writer->module->context->sources, *location);
        write_text(&writer->fields, position.path == path ? "" : position.path->text);
        write_number(&writer->fields, position.line);
        write_number(&writer->fields, position.column);
        path = position.path;
    }
}

/* An alias of a weak definition keeps that code even where another file replaces its name. */
static bool is_mergeable(Module *module)
{
    NameList words = assembly_words(&module->scratch, module);
    for_each (word, &words) {
        const Symbol *symbol = find_symbol(module, *word);
        if (symbol && is_internal(symbol))
            return false;
    }
    for_each (symbol, &module->symbols)
        if ((*symbol)->alias_of && (*symbol)->alias_of->linkage == LINKAGE_WEAK)
            return false;
    return !module->assembly.count;
}

static void write_options(Buffer *out, Module *module)
{
    write_text(out, module->target->toolchain.triple);
    write_number(out, module->target->features);
    write_number(out, is_mergeable(module));
#define X(name) write_number(out, module->options->name)
    STORED_OPTIONS(X);
#undef X
    for (PassId pass = NO_PASS + 1; pass < PASS_COUNT; pass++)
        if (!is_pass_enabled(module, pass))
            write_text(out, pass_table[pass].name);
    write_text(out, "");
}

void store_module(Buffer *out, Module *module)
{
    Writer writer = {.module = module};
    Buffer *fields = &writer.fields;
    write_options(fields, module);
    for_each (symbol, &module->symbols)
        write_text(fields, (*symbol)->name->text);
    write_text(fields, "");
    print_module(fields, module);
    buffer_char(fields, '\0');
    write_origins(&writer);
    write_places(&writer);
    buffer_append(fields, writer.origins.bytes, writer.origins.length);

    buffer_format(out, MAGIC "%d %zu %016" PRIx64 "\n", STORED_VERSION, fields->length,
                  hash_bytes(fields->bytes, fields->length));
    buffer_append(out, fields->bytes, fields->length);
    buffer_free(fields);
    buffer_free(&writer.origins);
}

/* Reading. After a mistake, fields read as empty and numbers as zero. */

typedef struct Loader {
    const char *next, *end;
    bool is_damaged;
    Module *module;
    Location first_place;
    uint32_t place_count;
} Loader;

static const char *next_text(Loader *loader)
{
    const char *text = loader->next, *zero = memchr(text, '\0', loader->end - text);
    loader->is_damaged |= !zero;
    if (loader->is_damaged)
        return "";
    loader->next = zero + 1;
    return text;
}

static uint32_t next_number(Loader *loader, size_t largest)
{
    char *end;
    const char *text = next_text(loader);
    unsigned long number = strtoul(text, &end, 10);
    loader->is_damaged |= end == text || *end || number > largest;
    return loader->is_damaged ? 0 : number;
}

/* No list has more items than there are bytes left. */
static uint32_t next_count(Loader *loader)
{
    return next_number(loader, loader->end - loader->next);
}

static const Name *next_name(Loader *loader)
{
    return intern_string(&loader->module->context->names, next_text(loader));
}

static Location next_location(Loader *loader)
{
    uint32_t number = next_number(loader, loader->place_count);
    return number && loader->first_place ? loader->first_place + number - 1 : NO_LOCATION;
}

static Origin next_origin(Loader *loader)
{
    Location location = next_location(loader);
    return (Origin){location, next_number(loader, loader->module->inlined_calls.count - 1)};
}

static void read_places(Loader *loader)
{
    Context *context = loader->module->context;
    loader->place_count = next_count(loader);
    SourcePosition *positions = arena_array(&context->arena, SourcePosition, loader->place_count);
    for (uint32_t i = 0; i < loader->place_count; i++) {
        const Name *path = next_name(loader);
        positions[i].path = path->length || !i ? path : positions[i - 1].path;
        positions[i].line = next_number(loader, UINT32_MAX);
        positions[i].column = next_number(loader, UINT32_MAX);
    }
    loader->first_place = source_add_positions(&context->sources, positions, loader->place_count);
}

/* A function that was inlined everywhere is gone, and comes back as a mere declaration. */
static Symbol *next_symbol(Loader *loader)
{
    const Name *name = next_name(loader);
    Symbol *symbol = find_symbol(loader->module, name);
    if (!symbol) {
        symbol = declare_symbol(loader->module, name, SYMBOL_FUNCTION);
        symbol->linkage = LINKAGE_INTERNAL;
    }
    symbol->location = next_location(loader);
    return symbol;
}

static void read_origins(Loader *loader)
{
    Module *module = loader->module;
    for (uint32_t count = next_count(loader); count && !loader->is_damaged; count--) {
        Symbol *callee = next_symbol(loader);
        vector_push(&module->arena, &module->inlined_calls,
                    (InlinedCall){callee, next_origin(loader)});
    }
    for (uint32_t count = next_count(loader); count && !loader->is_damaged; count--) {
        const Function *fn = next_symbol(loader)->body;
        if (fn)
            for_each_block (block, fn)
                for_each_instruction (value, fn, block)
                    instruction_of(fn, value)->origin = next_origin(loader);
    }
}

static void read_options(Loader *loader, StoredModule *stored)
{
    stored->triple = next_text(loader);
    stored->features = next_number(loader, UINT32_MAX);
    stored->is_mergeable = next_number(loader, true);
#define X(name) stored->options.name = next_number(loader, PROTECT_ALL)
    STORED_OPTIONS(X);
#undef X
    for (const char *name; *(name = next_text(loader));)
        stored->options.is_disabled[find_pass(name)] = true;
}

StoredStatus open_stored_module(StoredModule *stored, const char *bytes, size_t size)
{
    char heading[64] = "";
    memcpy(heading, bytes, MIN(size, sizeof heading - 1));
    const char *newline = strchr(heading, '\n');
    unsigned version;
    size_t length;
    uint64_t checksum;
    int found = sscanf(heading, MAGIC "%u %zu %" SCNx64, &version, &length, &checksum);
    if (found >= 1 && version != STORED_VERSION)
        return STORED_OTHER_VERSION;
    if (found != 3 || !newline)
        return STORED_DAMAGED;

    Loader loader = {.next = bytes + (newline + 1 - heading), .end = bytes + size};
    size_t left = loader.end - loader.next;
    if (length > left || hash_bytes(loader.next, length) != checksum)
        return STORED_DAMAGED;
    if (length < left)
        return STORED_COMBINED;
    *stored = (StoredModule){.end = loader.end};
    read_options(&loader, stored);
    stored->rest = loader.next;
    return loader.is_damaged ? STORED_DAMAGED : STORED_GOOD;
}

bool load_stored_module(const StoredModule *stored, Module *module)
{
    Loader loader = {.next = stored->rest, .end = stored->end, .module = module};
    Context *context = module->context;
    for (const Name *name; (name = next_name(&loader))->length;)
        declare_symbol(module, name, SYMBOL_DATA);
    const char *text = next_text(&loader);
    SourceText *source = source_text_create(&context->sources, text, strlen(text));
    const SourceFile *file =
        source_add_file(&context->sources, intern_string(&context->names, STORED_SECTION), source,
                        NO_LOCATION, false);
    if (!file || !parse_module(module, source->bytes, file->start))
        return false;
    read_places(&loader);
    read_origins(&loader);
    return !loader.is_damaged && loader.next == loader.end;
}
