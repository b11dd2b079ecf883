/* The sections travel through the back end as file-scope assembly. */
#include "driver/lto/embed.h"

/* Linkers print a section of this name whenever they link its object. */
static const char unchecked_warning[] =
    ".pushsection .gnu.warning,\"\",%progbits\n"
    ".string \"this object's indirect calls are not checked: -fsanitize=cfi-icall needs minicc "
    "to link it\"\n.popsection";

/* The protections that the stored format has no field for: a byte each, if any is on. */
#define PROTECTIONS_SECTION ".minicc.protections"

enum { PROBE_STACK, MARK_BRANCH_TARGETS, PROTECT_RETURNS, PROTECTION_COUNT };

/* Adds a section that linkers leave out of their output. */
static void embed_section(Module *module, const char *name, const char *bytes, size_t length)
{
    enum { BYTES_PER_LINE = 4096 };
    Buffer text = {0};
    buffer_format(&text, ".pushsection %s,\"e\",%%progbits\n", name);
    for (size_t offset = 0; offset < length; offset += BYTES_PER_LINE) {
        buffer_string(&text, ".ascii ");
        buffer_quoted(&text, bytes + offset, MIN(length - offset, (size_t)BYTES_PER_LINE));
        buffer_char(&text, '\n');
    }
    buffer_string(&text, ".popsection");
    vector_push(&module->arena, &module->assembly,
                arena_string(&module->arena, text.bytes, text.length));
    buffer_free(&text);
}

void embed_ir(Module *module)
{
    Buffer stored = {0};
    store_module(&stored, module);
    embed_section(module, STORED_SECTION, stored.bytes, stored.length);
    buffer_free(&stored);

    const CodeOptions *code = module->options;
    const char protections[] = {[PROBE_STACK] = code->probe_stack,
                                [MARK_BRANCH_TARGETS] = code->mark_branch_targets,
                                [PROTECT_RETURNS] = code->protect_returns};
    if (memchr(protections, true, PROTECTION_COUNT))
        embed_section(module, PROTECTIONS_SECTION, protections, PROTECTION_COUNT);
    if (code->check_indirect_calls)
        vector_push(&module->arena, &module->assembly, unchecked_warning);
}

void merge_protections(CodeOptions *code, Bytes object)
{
    Bytes protections = find_section(object, PROTECTIONS_SECTION);
    if (protections.size < PROTECTION_COUNT)
        return;
    code->probe_stack |= protections.start[PROBE_STACK];
    code->mark_branch_targets |= protections.start[MARK_BRANCH_TARGETS];
    code->protect_returns |= protections.start[PROTECT_RETURNS];
}
