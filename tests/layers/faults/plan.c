/* Asks the chosen fault what to make of a command, and carries that out. */
#include "fault.h"

#include <unistd.h>

static bool stays_in_host_block(const struct command *changed, const struct side *side,
                                const struct command *asked, const struct side *given)
{
    return !side->host || (side->host >= given->host && side->host + side_end(changed, side) <=
                                                            given->host + side_end(asked, given));
}

static bool is_safe(const struct command *changed, const struct command *asked)
{
    return broken_rule(changed) == LEGAL &&
           stays_in_host_block(changed, &changed->src, asked, &asked->src) &&
           stays_in_host_block(changed, &changed->dst, asked, &asked->dst);
}

static void dawdle(const struct command *c, const struct side *side, unsigned char *bytes)
{
    usleep(5000);
}

static cl_int end_early(struct command *c)
{
    struct chain announced = {.whole = c};
    chain_marker(&announced);
    cl_int status = chain_end(&announced);
    if (status != CL_SUCCESS)
        return status;
    c->event = NULL;
    struct chain real = {.whole = c};
    chain_host(&real, dawdle, c, NULL);
    chain_command(&real, c);
    return chain_end(&real);
}

static cl_int run(struct plan *plan)
{
    struct command *c = &plan->command;
    if (plan->ends_early)
        return end_early(c);
    if (!plan->dropped && !plan->extra.operation && !plan->staging && !plan->before &&
        !plan->after && !plan->after_on_src && !plan->after_on_dst)
        return command_submit(c);

    struct chain chain = {.whole = c};
    if (plan->before)
        chain_host(&chain, plan->before, c, NULL);
    if (plan->dropped)
        chain_marker(&chain);
    else
        chain_command(&chain, c);
    if (plan->extra.operation)
        chain_command(&chain, &plan->extra);
    if (plan->staging)
        staging_map(&chain, c, plan->staging);
    if (plan->after_on_src)
        chain_host(&chain, plan->after_on_src, c, &c->src);
    if (plan->after_on_dst)
        chain_host(&chain, plan->after_on_dst, c, &c->dst);
    if (plan->after)
        chain_host(&chain, plan->after, c, NULL);
    return chain_end(&chain);
}

cl_int plan_and_run(struct command *c)
{
    cl_int status;
    if (c->operation == UNMAP && staging_unmap(c, &status))
        return status;
    if (!(c->operation & chosen_fault->operations) || broken_rule(c) != chosen_fault->rule ||
        (c->wait_count == 0) != !c->waits)
        return command_submit(c);

    struct plan plan = {.command = *c};
    chosen_fault->alter(&plan, &plan.command);
    if (plan.refusal != CL_SUCCESS)
        return plan.refusal;
    if ((!plan.dropped && !is_safe(&plan.command, c)) ||
        (plan.extra.operation && !is_safe(&plan.extra, c)))
        return command_submit(c);
    status = run(&plan);
    c->mapped = plan.command.mapped;
    if (plan.reports_tight_pitch)
        c->mapped.row_pitch = command_row_bytes(c);
    return status;
}
