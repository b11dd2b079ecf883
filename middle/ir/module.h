/* A module is one object file to be: its symbols, with their data or their code. */
#pragma once

#include "middle/ir/signature.h"
#include "support/location.h"
#include "support/map.h"
#include "support/name.h"
#include "support/vector.h"

typedef struct Function Function;
typedef struct Symbol Symbol;

typedef enum SymbolKind {
    SYMBOL_DATA,
    SYMBOL_FUNCTION,
    SYMBOL_LABEL, /* a block whose address is taken */
} SymbolKind;

typedef enum Linkage {
    LINKAGE_EXTERNAL,
    LINKAGE_INTERNAL,
    LINKAGE_PRIVATE, /* internal, and absent from the object's symbol table */
    LINKAGE_WEAK,
    LINKAGE_COMMON,
    LINKAGE_INLINE_ONLY, /* the body may be inlined, but the definition is elsewhere */
} Linkage;

typedef enum Visibility {
    VISIBILITY_DEFAULT,
    VISIBILITY_HIDDEN,
    VISIBILITY_PROTECTED,
} Visibility;

/* X(NAME, "text") */
#define SYMBOL_FLAGS(X)                                                          \
    X(DEFINED, "defined")     /* has data, a body or an alias target here */     \
    X(USED, "used")           /* kept as it is, even if nothing refers to it */  \
    X(READ_ONLY, "read_only") /* data that never changes */                      \
    X(MERGEABLE, "mergeable") /* a string whose address need not be unique */    \
    X(UNREACHED, "unreached") /* data whose address is never passed or stored */ \
    X(THREAD_LOCAL, "thread_local")                                              \
    X(NO_RETURN, "no_return")                                                    \
    X(RETURNS_TWICE, "returns_twice")                                            \
    X(CONST, "const")   /* returns, and neither reads nor writes memory */       \
    X(PURE, "pure")     /* returns, and writes no memory */                      \
    X(MALLOC, "malloc") /* returns a new object */                               \
    X(COLD, "cold")                                                              \
    X(NO_INLINE, "no_inline")                                                    \
    X(ALWAYS_INLINE, "always_inline")                                            \
    X(INLINE_HINT, "inline_hint")                                                \
    X(NO_BUILTIN, "no_builtin") /* not the library function of the same name */  \
    X(NO_STACK_GUARD, "no_stack_guard")                                          \
    X(CONSTRUCTOR, "constructor")                                                \
    X(DESTRUCTOR, "destructor")

enum {
#define X(name, text) SYMBOL_BIT_##name,
    SYMBOL_FLAGS(X)
#undef X
        SYMBOL_FLAG_COUNT
};

typedef enum SymbolFlag {
#define X(name, text) SYMBOL_##name = 1 << SYMBOL_BIT_##name,
    SYMBOL_FLAGS(X)
#undef X
} SymbolFlag;

/* `size` bytes of data at `offset` hold the address of `target`, less that of `base` if there is
 * one, plus `addend`. */
typedef struct Relocation {
    uint64_t offset;
    uint32_t size;
    Symbol *target, *base;
    int64_t addend;
} Relocation;

/* The linker keeps this section, and so all that its data points to, even under --gc-sections. */
#define RETAINED_SECTION ".data.rel.ro.retained"

struct Symbol {
    const Name *name; /* as the linker sees it */
    uint32_t index;   /* unique in the module and below its `symbol_limit`, for side tables */
    SymbolKind kind;
    Linkage linkage;
    Visibility visibility;
    uint32_t flags; /* SymbolFlag */
    Location location;
    uint32_t alignment;  /* for a function, zero is the default */
    const char *section; /* null is the default */
    Symbol *alias_of;
    uint32_t reference_count; /* as last counted, and adjusted by the inliner: only a guide */
    uint32_t inlined_depth;   /* the longest chain of calls that has been inlined into it */

    /* A function. */
    Function *body;
    const Name *c_type; /* under -fsanitize=cfi-icall: see middle/cfi/type_code.h */
    uint32_t constructor_priority, destructor_priority; /* zero is the default */

    /* Data: `size` bytes, of which those after the first `byte_count` are zero. */
    uint64_t size, byte_count;
    uint8_t *bytes;
    Vector(Relocation) relocations; /* by rising offset */
};

/* Where an instruction comes from: a place in the source, seen through a chain of inlined calls. */
typedef struct Origin {
    Location location;
    uint32_t inlined_call; /* an index into the module's `inlined_calls`; zero if not inlined */
} Origin;

typedef struct InlinedCall {
    Symbol *callee;
    Origin call;
} InlinedCall;

typedef struct Module {
    struct Context *context;
    const struct Target *target;
    const struct CodeOptions *options;
    Arena arena;   /* symbols, signatures, and all that payloads point to */
    Arena scratch; /* reset after each pass */
    Vector(Symbol *) symbols;
    uint32_t symbol_limit;
    Map symbol_by_name;
    Vector(Symbol *)
        jump_slots; /* functions that only jump to the target of their one relocation */
    Vector(InlinedCall) inlined_calls;
    Vector(const char *) assembly; /* the file-scope asm statements */
    struct DebugUnit *debug;       /* under -g */
} Module;

Module *create_module(struct Context *context, const struct Target *target,
                      const struct CodeOptions *options);
void destroy_module(Module *module);

Symbol *find_symbol(const Module *module, const Name *name);

/* The symbol of that name, added as an undefined external one if there is none. */
Symbol *declare_symbol(Module *module, const Name *name, SymbolKind kind);

/* A new defined symbol named `stem` and a suffix that no C identifier has. */
Symbol *create_unique_symbol(Module *module, const char *stem, SymbolKind kind, Linkage linkage);

/* New private, read-only data. Its bytes are zero until the caller fills them in. */
Symbol *create_constant_data(Module *module, const char *stem, uint64_t size, uint32_t alignment);

void exchange_names(Module *module, Symbol *a, Symbol *b);

/* Drops the symbols whose index is not marked in `keep`, with their bodies. */
void retain_symbols(Module *module, const bool *keep);

static inline bool is_internal(const Symbol *symbol)
{
    return symbol->linkage == LINKAGE_INTERNAL || symbol->linkage == LINKAGE_PRIVATE;
}

/* Whether this module has a definition that the static linker will not replace. */
bool has_strong_definition(const Symbol *symbol);

/* Whether the definition in this module is the one that the running program will use. */
bool has_final_definition(const Module *module, const Symbol *symbol);

/* Whether the address is at a fixed distance from this module's code, so that it needs no GOT. */
bool binds_locally(const Module *module, const Symbol *symbol);

/* Whether the address may be null. */
static inline bool is_undefined_weak(const Symbol *symbol)
{
    return symbol->linkage == LINKAGE_WEAK && !(symbol->flags & SYMBOL_DEFINED);
}

/* A signature of scalars, for calls that the compiler makes up. `result` may be void. */
const Signature *simple_signature(Module *module, Type result, uint32_t count, const Type *types);
