/* What the files of the DWARF writer share. The sections are collected as assembly text. Places
 * in the code are the labels .Lp1, .Lp2 ..., and entries that are referred to are .Le1, .Le2 ... */
#pragma once

#include "backend/dwarf/dwarf.h"
#include "backend/dwarf/format.h"
#include "middle/ir/debug_values.h"

typedef struct FunctionWriter FunctionWriter;

struct Dwarf {
    Module *module;
    Buffer *out;
    Arena arena;
    Buffer entries, abbreviations, range_lists, location_lists, unit_ranges;
    uint32_t label_count, abbreviation_count, file_count;
    Map abbreviation_numbers; /* by the interned text */
    Map file_numbers;         /* by Name.index */
    Map type_labels;          /* by DebugType.index */
    Map abstract_labels;      /* by Symbol.index */
    Vector(const DebugType *) pending_types;

    /* The entry being written. */
    Buffer shape, values;

    FunctionWriter *function;
};

/* entry.c: the tree of entries. Attributes go between begin_entry and end_entry. */

/* A DWARF expression. The address of `symbol`, if there is one, comes before the bytes. */
typedef struct DwarfExpression {
    const Symbol *symbol;
    uint8_t length;
    uint8_t bytes[39];
} DwarfExpression;

/* An operation, or an unsigned operand below 128. */
void add_byte(DwarfExpression *expression, uint8_t byte);

/* An operation with one signed operand. */
void add_with_number(DwarfExpression *expression, DwarfOperation operation, int64_t number);

/* Prints its length, then its bytes. */
void print_expression(const Dwarf *dwarf, Buffer *out, const DwarfExpression *expression);

void begin_entry(Dwarf *dwarf, DwarfTag tag, bool has_children);
void end_entry(Dwarf *dwarf);
void end_children(Dwarf *dwarf);

/* Labels the next entry. */
void label_entry(Dwarf *dwarf, uint32_t label);

/* For an attribute whose value the caller appends to the buffer that is returned. */
Buffer *add_attribute(Dwarf *dwarf, DwarfAttribute attribute, DwarfForm form);

/* These add nothing for a null text, a false flag, a zero label or no location. */
void add_text(Dwarf *dwarf, DwarfAttribute attribute, const char *text);
void add_flag(Dwarf *dwarf, DwarfAttribute attribute, bool is_set);
void add_reference(Dwarf *dwarf, DwarfAttribute attribute, uint32_t label);
void add_position(Dwarf *dwarf, DwarfAttribute file, DwarfAttribute line, Location location);

void add_number(Dwarf *dwarf, DwarfAttribute attribute, uint64_t number);
void add_expression(Dwarf *dwarf, DwarfAttribute attribute, const DwarfExpression *expression);

/* The file's number in the line table. */
uint32_t file_number(Dwarf *dwarf, const Name *path);

/* types.c */

/* The label of the type's entry, which write_pending_types will write; zero for void. */
uint32_t type_label(Dwarf *dwarf, const DebugType *type);
void write_pending_types(Dwarf *dwarf);

/* The same for the type of a local variable. One whose size depends on variables of `instance`
 * is written at once. */
uint32_t local_type_label(Dwarf *dwarf, const DebugType *type, const DebugInstance *instance);

/* variables.c */

/* Whether the symbol is still defined in this file. */
bool is_emitted(const Dwarf *dwarf, const Symbol *symbol);

/* Begins the entry, and adds the location if the variable has static storage. */
void begin_variable(Dwarf *dwarf, const DebugVariable *variable, DwarfTag tag,
                    const DebugInstance *instance);

/* Pushes the value of a variable that lies in the frame. False if it does not. */
bool push_frame_variable(const Dwarf *dwarf, DwarfExpression *expression,
                         const DebugInstance *instance, uint32_t index);
