/* The built-in functions that inspect frames, or jump between them. */
#include "frontend/lower/block.h"
#include "frontend/lower/builtin/builtin.h"

static Value create_jump_buffer(Lowering *lowering)
{
    enum { JMP_BUF_SIZE = 512 }; /* enough on any target */
    return create_slot(lowering->fn, JMP_BUF_SIZE, STACK_ALIGNMENT);
}

static Value call_setjmp(Lowering *lowering, Value state)
{
    lowering->fn->calls_returns_twice = true;
    return build_named_call(&lowering->builder, "_setjmp", TYPE_I32, 1, &state);
}

/* The program's buffer is too small for the library, so it only points at the real one. */
static Value lower_setjmp(Lowering *lowering, Value buffer)
{
    Value state = create_jump_buffer(lowering);
    build_store(&lowering->builder, buffer, state, plain_access(POINTER_SIZE));
    return call_setjmp(lowering, state);
}

/* _setjmp scrambles the frame pointer, so the function is made to save that itself. */
static void lower_unwind_init(Lowering *lowering)
{
    build_instruction(&lowering->builder, OP_FRAME_ADDRESS, TYPE_POINTER, 0, NULL);
    call_setjmp(lowering, create_jump_buffer(lowering));
}

static void lower_longjmp(Lowering *lowering, Value buffer)
{
    Builder *builder = &lowering->builder;
    const Value arguments[] = {
        build_load(builder, TYPE_POINTER, buffer, plain_access(POINTER_SIZE)),
        integer_constant(lowering->fn, TYPE_I32, 1)};
    build_named_call(builder, "_longjmp", TYPE_VOID, COUNT_OF(arguments), arguments);
    stop_control(lowering, OP_UNREACHABLE);
}

/* A frame pointer leads to the caller's, and the return address lies after that. As with gcc, outer
 * frames are found only if every function on the way keeps one. */
static Value lower_frame_query(Lowering *lowering, const Expression *call)
{
    Builder *builder = &lowering->builder;
    uint32_t level = call->call.arguments[0]->integer;
    bool wants_frame = call->builtin == BUILTIN_FRAME_ADDRESS;
    Value frame =
        build_instruction(builder, wants_frame || level ? OP_FRAME_ADDRESS : OP_RETURN_ADDRESS,
                          TYPE_POINTER, 0, NULL);
    for (uint32_t i = 0; i < level; i++)
        frame = build_load(builder, TYPE_POINTER, frame, plain_access(POINTER_SIZE));
    if (wants_frame || !level)
        return frame;
    return build_load(builder, TYPE_POINTER, build_offset(builder, frame, POINTER_SIZE),
                      plain_access(POINTER_SIZE));
}

Value lower_frame_builtin(Lowering *lowering, const Expression *call, const Value *arguments)
{
    switch (call->builtin) {
    case BUILTIN_SETJMP: return lower_setjmp(lowering, arguments[0]);
    case BUILTIN_LONGJMP: lower_longjmp(lowering, arguments[0]); return NO_VALUE;
    case BUILTIN_UNWIND_INIT: lower_unwind_init(lowering); return NO_VALUE;
    default: return lower_frame_query(lowering, call);
    }
}
