/* The compilation unit, and the sections around what the functions have collected. */
#include "backend/dwarf/writer.h"
#include "support/context.h"

#include <stdlib.h>
#include <unistd.h>

static void write_unit_entry(Dwarf *dwarf, const char *source_name, const char *directory)
{
    begin_entry(dwarf, DW_TAG_compile_unit, true);
    add_text(dwarf, DW_AT_producer, "minicc " MINICC_VERSION);
    add_number(dwarf, DW_AT_language, DW_LANG_C11);
    add_text(dwarf, DW_AT_name, source_name);
    add_text(dwarf, DW_AT_comp_dir, directory);
    buffer_string(add_attribute(dwarf, DW_AT_low_pc, DW_FORM_addr), "\t.8byte 0\n");
    buffer_string(add_attribute(dwarf, DW_AT_ranges, DW_FORM_sec_offset),
                  "\t.4byte .Lunit_ranges\n");
    buffer_string(add_attribute(dwarf, DW_AT_stmt_list, DW_FORM_sec_offset), "\t.4byte .Llines\n");
    end_entry(dwarf);
}

Dwarf *begin_dwarf(Module *module, Buffer *out, const char *source_name)
{
    Dwarf *dwarf = reallocate(NULL, sizeof *dwarf);
    *dwarf = (Dwarf){.module = module, .out = out};
    char *current = get_current_dir_name();
    const char *directory = current ? current : ".";
    write_unit_entry(dwarf, source_name, directory);

    /* Naming file 0 makes the assembler write version 5 of the line table. */
    buffer_string(out, "\t.file 0 ");
    buffer_quoted(out, directory, strlen(directory));
    buffer_char(out, ' ');
    buffer_quoted(out, source_name, strlen(source_name));
    buffer_char(out, '\n');
    file_number(dwarf, intern_string(&module->context->names, source_name));
    free(current);
    return dwarf;
}

static void print_section(Dwarf *dwarf, const char *name, const char *header, Buffer *contents)
{
    buffer_format(dwarf->out, "\t.section .debug_%s,\"\",@progbits\n%s", name, header);
    buffer_string(dwarf->out, buffer_text(contents));
    buffer_free(contents);
}

/* A section whose header starts with its length and the version, and goes on with `rest`. */
static void print_versioned_section(Dwarf *dwarf, const char *name, const char *rest,
                                    Buffer *contents)
{
    const char *header =
        arena_format(&dwarf->arena, ".L%s:\n\t.4byte .L%s_end-.L%s-4\n\t.2byte %d\n%s", name, name,
                     name, DWARF_VERSION, rest);
    print_section(dwarf, name, header, contents);
    buffer_format(dwarf->out, ".L%s_end:\n", name);
}

static void print_sections(Dwarf *dwarf)
{
    /* The size of an address, no segments, and no table of offsets. */
    const char *list_header =
        arena_format(&dwarf->arena, "\t.byte %d,0\n\t.4byte 0\n", POINTER_SIZE);
    const char *unit_header = arena_format(
        &dwarf->arena, "\t.byte %d,%d\n\t.4byte .Labbreviations\n", DW_UT_compile, POINTER_SIZE);
    print_versioned_section(dwarf, "info", unit_header, &dwarf->entries);
    buffer_string(&dwarf->abbreviations, "\t.byte 0\n");
    print_section(dwarf, "abbrev", ".Labbreviations:\n", &dwarf->abbreviations);
    buffer_format(&dwarf->range_lists, ".Lunit_ranges:\n%s\t.byte %d\n",
                  buffer_text(&dwarf->unit_ranges), DW_RLE_end_of_list);
    print_versioned_section(dwarf, "rnglists", list_header, &dwarf->range_lists);
    if (dwarf->location_lists.length)
        print_versioned_section(dwarf, "loclists", list_header, &dwarf->location_lists);
    print_section(dwarf, "line", ".Llines:\n", &(Buffer){0});
}

void end_dwarf(Dwarf *dwarf)
{
    if (dwarf->module->debug) {
        for_each (variable, &dwarf->module->debug->variables) {
            begin_variable(dwarf, variable, DW_TAG_variable, NULL);
            end_entry(dwarf);
        }
    }
    write_pending_types(dwarf);
    end_children(dwarf);
    print_sections(dwarf);
    buffer_free(&dwarf->unit_ranges);
    buffer_free(&dwarf->shape);
    buffer_free(&dwarf->values);
    arena_free(&dwarf->arena);
    free(dwarf);
}
