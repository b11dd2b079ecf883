/* For x86-64 assembly files under -fcf-protection. _CET_ENDBR begins a target of indirect branches,
 * and including this header marks the object as protected. */
#pragma once

#ifdef __ASSEMBLER__

#if __CET__ & 1
#define _CET_ENDBR endbr64
#else
#define _CET_ENDBR
#endif

#ifdef __CET__
/* clang-format off */
    .pushsection .note.gnu.property, "a", @note
    .balign 8
    .long 4, 16, 5 /* the sizes of the owner and of the contents; NT_GNU_PROPERTY_TYPE_0 */
    .string "GNU"
    .long 0xc0000002, 4, __CET__, 0 /* GNU_PROPERTY_X86_FEATURE_1_AND, its size, its bits, padding */
    .popsection
/* clang-format on */
#endif

#endif
