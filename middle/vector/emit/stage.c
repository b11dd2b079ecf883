/* Builds the frame of a vector loop.
 *
 *     test:    end = limit rounded down to the lanes; if (end == done) goto next
 *     setup:   vectors of inductions and of partial results
 *     body:    ...; if ((index += lanes) != end) goto body
 *     middle:  combine the partial results; if (end == total) goto finish
 *     next:    the same again with fewer lanes, or the original loop
 *
 * A hazard makes the limit zero. */
#include "middle/vector/emit/stage.h"

#include "middle/loop/expander.h"
#include "middle/loop/form.h"
#include "middle/vector/cost/cost.h"
#include "middle/vector/emit/carried.h"
#include "middle/vector/emit/flatten.h"

Chain begin_chain(Plan *plan, unsigned lanes)
{
    Function *fn = plan->fn;
    Chain chain = {plan, .first_block = fn->blocks.count};
    Origin origin = instruction_of(fn, plan->loop->latch->last)->origin;
    chain.entry = create_block(fn);
    chain.finish = create_block(fn);
    for_each_phi (phi, fn, exit_target(plan->count->exit))
        vector_push(plan->arena, &chain.exit_values,
                    create_phi(fn, chain.finish, type_of(fn, phi)));

    Builder *builder = &chain.builder;
    *builder = builder_at_end(fn, chain.entry, origin);
    chain.done = integer_constant(fn, TYPE_I64, 0);
    chain.total = expand_iterations(builder, plan->count);
    Value is_unsafe = emit_checks(plan, builder, lanes);
    chain.limit = build_select(builder, is_unsafe, chain.done, chain.total);
    chain.partial_results = arena_array(plan->arena, Value, plan->carried.count);
    for (uint32_t index = 0; index < plan->carried.count; index++)
        chain.partial_results[index] =
            phi_operand_from(fn, plan->carried.items[index].phi, plan->loop->preheader);
    return chain;
}

typedef struct Stage {
    Chain *chain;
    Emitter emitter;
    Block *header;
    Value end;
    ValueList inductions, steps;
    Times times;
    Value *results; /* of the carried variables, after the loop */
} Stage;

/* start + number·step for an induction, in the type of its lanes. */
static Value induction_scalar(Stage *stage, const ValuePlan *known, const Polynomial *start,
                              const Polynomial *number)
{
    Builder *setup = &stage->emitter.setup;
    Type type = is_float(known->lane) ? TYPE_I64 : known->lane;
    Value scalar =
        expand_recurrence(setup, (Recurrence){start, known->recurrence.step}, number, type);
    return build_convert(setup, OP_SITOF, known->lane, scalar);
}

static void start_induction(Stage *stage, Value value)
{
    Emitter *emitter = &stage->emitter;
    const Plan *plan = emitter->plan;
    const ValuePlan *known = plan_of(plan, value);
    const Polynomial *zero = constant_polynomial(plan->arena, 0);
    Value offsets[MAX_LANES];
    for (unsigned lane = 0; lane < emitter->lanes; lane++)
        offsets[lane] =
            induction_scalar(stage, known, zero, constant_polynomial(plan->arena, lane));
    Value spread = build_instruction(&emitter->setup, OP_VECTOR,
                                     lanes_of_type(emitter, known->lane), emitter->lanes, offsets);
    Value first = induction_scalar(stage, known, known->recurrence.start,
                                   value_polynomial(plan->fn, stage->chain->done));
    Value initial = build_binary(&emitter->setup, is_float(known->lane) ? OP_FADD : OP_ADD,
                                 splat(emitter, &emitter->setup, first), spread);
    Value step =
        induction_scalar(stage, known, zero, constant_polynomial(plan->arena, emitter->lanes));
    set_result(emitter, value, start_phi(emitter->fn, stage->header, initial));
    vector_push(plan->arena, &stage->inductions, result_of(emitter, value));
    vector_push(plan->arena, &stage->steps, splat(emitter, &emitter->setup, step));
}

static void open_loop(Stage *stage, Block *setup)
{
    Emitter *emitter = &stage->emitter;
    const Plan *plan = emitter->plan;
    emitter->setup = builder_at_end(emitter->fn, setup, emitter->builder.origin);
    emitter->setup.before = build_jump(&emitter->setup, stage->header);
    map_place(plan->arena, &emitter->counters, plan->loop->index)->number =
        start_phi(emitter->fn, stage->header, stage->chain->done);
    for_each_in_loop (value, plan->fn, plan->loop)
        if (plan_of(plan, value)->role == ROLE_INDUCTION && plan_of(plan, value)->is_needed)
            start_induction(stage, value);
    stage->times = start_carried(emitter, stage->header, stage->chain->partial_results);
}

static void close_vector_loop(Stage *stage)
{
    Emitter *emitter = &stage->emitter;
    Function *fn = emitter->fn;
    Builder *builder = &emitter->builder;
    const Plan *plan = emitter->plan;
    builder->origin = emitter->setup.origin;
    Value index = counter_for(emitter, plan->loop->index);
    Value next = with_flags(fn, build_with_constant(builder, OP_ADD, index, emitter->lanes),
                            FLAG_NO_UNSIGNED_WRAP);
    Block *middle = create_block(fn);
    builder->before = build_branch(builder, build_binary(builder, OP_NE, next, stage->end),
                                   stage->header, middle);
    set_operand(fn, index, 1, next);
    for (uint32_t number = 0; number < stage->inductions.count; number++) {
        Value phi = stage->inductions.items[number];
        Opcode add = is_float(lane_type(type_of(fn, phi))) ? OP_FADD : OP_ADD;
        set_operand(fn, phi, 1, build_binary(builder, add, phi, stage->steps.items[number]));
    }
    advance_carried(emitter, &stage->times);
    *builder = builder_at_end(fn, middle, builder->origin);
}

/* What the last iteration leaves in `value`. */
static Value final_value(Stage *stage, Value value)
{
    Emitter *emitter = &stage->emitter;
    Plan *plan = emitter->plan;
    for (uint32_t index = 0; index < plan->carried.count; index++)
        if (plan->carried.items[index].result == value)
            return stage->results[index];
    Recurrence last;
    if (plan_of(plan, value) && find_recurrence(&plan->evolutions, value, plan->loop, &last))
        return expand_recurrence(
            &emitter->builder, last,
            add_constant(plan->arena, value_polynomial(plan->fn, stage->chain->total), -1),
            type_of(plan->fn, value));
    return lane_of(emitter, value, emitter->lanes - 1);
}

static void leave_stage(Stage *stage, Block *next)
{
    Chain *chain = stage->chain;
    Emitter *emitter = &stage->emitter;
    Function *fn = emitter->fn;
    Builder *builder = &emitter->builder;
    const Plan *plan = chain->plan;
    stage->results = finish_carried(emitter, &stage->times, chain->partial_results);
    builder->before = build_branch(builder, build_binary(builder, OP_EQ, stage->end, chain->total),
                                   chain->finish, next);
    const Value *exit_value = chain->exit_values.items;
    for_each_phi (phi, fn, exit_target(plan->count->exit))
        set_operand(fn, *exit_value++, chain->finish->predecessors.count - 1,
                    final_value(stage, operand(fn, phi, 0)));

    for (uint32_t index = 0; index < plan->carried.count; index++)
        chain->partial_results[index] =
            merge_two(fn, next, chain->partial_results[index], stage->results[index]);
    chain->done = stage->end;
    chain->builder.block = next;
}

unsigned add_stage(Chain *chain, unsigned lanes)
{
    Function *fn = chain->plan->fn;
    Builder *builder = &chain->builder;
    Block *setup = create_block(fn), *next = create_block(fn);
    Stage stage = {chain, .emitter = {chain->plan, fn, .lanes = lanes, .weight = BODY_WEIGHT}};
    stage.header = create_weighted_block(&stage.emitter);
    stage.header->loop_hints = LOOP_NO_VECTORIZE;
    stage.end = build_with_constant(builder, OP_AND, chain->limit, -(int64_t)lanes);
    build_branch(builder, build_binary(builder, OP_NE, stage.end, chain->done), setup, next);

    stage.emitter.builder = builder_at_end(fn, stage.header, builder->origin);
    open_loop(&stage, setup);
    emit_blocks(&stage.emitter, chain->plan->loop);
    uint32_t end_block = fn->blocks.count;
    close_vector_loop(&stage);
    leave_stage(&stage, next);
    return emitted_cost(&stage.emitter, stage.header->index, end_block);
}

/* The values that the original loop resumes with, for the phis of its header. */
static ValueList resumed_values(Chain *chain)
{
    const Plan *plan = chain->plan;
    ValueList values = {0};
    const Value *partial_result = chain->partial_results;
    for_each_phi (phi, plan->fn, plan->loop->header) {
        const ValuePlan *known = plan_of(plan, phi);
        vector_push(plan->arena, &values,
                    known->role == ROLE_INDUCTION
                        ? expand_recurrence(&chain->builder, known->recurrence,
                                            value_polynomial(plan->fn, chain->done),
                                            type_of(plan->fn, phi))
                        : *partial_result++);
    }
    return values;
}

/* Jumps to `target`, with one value for each of its phis. */
static void connect(Function *fn, Builder *builder, Block *target, const ValueList *values)
{
    build_jump(builder, target);
    const Value *value = values->items;
    for_each_phi (phi, fn, target)
        set_operand(fn, phi, target->predecessors.count - 1, *value++);
}

void commit_chain(Chain *chain)
{
    const Plan *plan = chain->plan;
    Function *fn = plan->fn;
    const Loop *loop = plan->loop;
    ValueList resumed = resumed_values(chain);
    Value remaining = build_binary(&chain->builder, OP_SUB, chain->total, chain->done);
    Value steps = build_with_constant(&chain->builder, OP_ADD, remaining, -1);
    connect(fn, &chain->builder, loop->header, &resumed);
    redirect_edge(fn, loop->preheader, 0, chain->entry);
    recount_loop(fn, loop, steps);
    chain->builder.block = chain->finish;
    connect(fn, &chain->builder, exit_target(plan->count->exit), &chain->exit_values);
    loop->header->loop_hints |= LOOP_NO_VECTORIZE;
    adopt_new_blocks(fn, plan->loops, loop, chain->first_block);
}

void discard_chain(Chain *chain)
{
    Function *fn = chain->plan->fn;
    build_unreachable(&chain->builder);
    chain->builder.block = chain->finish;
    build_unreachable(&chain->builder);
    for (uint32_t index = fn->blocks.count; index-- > chain->first_block;)
        delete_block(fn, fn->blocks.items[index]);
}
