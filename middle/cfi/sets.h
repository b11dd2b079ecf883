/* Sets of jump table slots, and the cheapest test of membership for each. */
#pragma once

#include "middle/ir/builder.h"

typedef Vector(uint32_t) NumberList;

/* Puts the members of `sets`, which are numbers below `count`, in an order that keeps each set
 * close together. Returns them in that order. */
NumberList order_members(Arena *arena, const NumberList *sets, uint32_t set_count, uint32_t count);

typedef enum SetForm {
    SET_EMPTY,
    SET_ONE_ADDRESS,
    SET_FULL_RANGE,
    SET_INLINE_MASK,
    SET_BYTE_ARRAY,
} SetForm;

/* The slots first + (i << stride_shift), for those i below `size` whose bit is set. */
typedef struct SlotSet {
    SetForm form;
    uint32_t first, stride_shift, size;
    bool *bits;

    /* For SET_BYTE_ARRAY: bit i is in byte `array_offset` + i, at `array_mask`. */
    uint32_t array_offset;
    uint8_t array_mask;
} SlotSet;

SlotSet describe_set(Arena *arena, const NumberList *slots);

/* Creates the array that the sets of the form SET_BYTE_ARRAY share, or returns null. */
Symbol *create_byte_array(Module *module, SlotSet *sets, uint32_t count);

/* Whether `pointer` is in a set that is not empty. `first` is the address of its first slot. */
Value build_membership_test(Builder *builder, const SlotSet *set, Value pointer, Value first,
                            Symbol *byte_array);
