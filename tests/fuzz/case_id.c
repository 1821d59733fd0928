/* The canonical spelling of an id is safe in a shell, and means the same case. */
#include "model/case_id.h"
#include "../unit/sample_plugins.h"
#include "base/text.h"
#include "text_target.h"

#include <stdlib.h>
#include <string.h>

const char *const text_seeds[] = {"copy/range/via=read-rect,size=4KiB,src=0xff", "copy/small",
                                  "image/read/format=rgba-float,width=17",
                                  "image/read/format=0x4076-0x10D2", NULL};

bool text_target(const char *text)
{
    case_id id, again;
    char canonical[CASE_ID_SIZE], *error = NULL;
    if (!case_id_parse(&sample_plugins, text, &id, &error)) {
        HOLDS(error && *error);
        free(error);
        return false;
    }
    size_t length = case_id_format(&id, canonical);
    char *word = text_shell_word(canonical);
    HOLDS(strlen(word) == length);
    free(word);
    HOLDS(case_id_parse(&sample_plugins, canonical, &again, &error));
    HOLDS(again.test == id.test && again.given == id.given);
    for (size_t i = 0; i < id.test->param_count; i++)
        HOLDS(case_id_value(&id, i) == case_id_value(&again, i));
    return true;
}
