#include "text_target.h"

#include "base/alloc.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static char *input;

void text_target_abort(const char *property)
{
    text_print(stderr, "%s does not hold for:\n%s\n", property, input);
    abort();
}

bool text_target_run(const uint8_t *data, size_t size)
{
    input = must(strndup((const char *)data, size));
    bool accepted = text_target(input);
    free(input);
    return accepted;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    text_target_run(data, size);
    return 0;
}
