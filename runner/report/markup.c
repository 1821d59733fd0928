#include "report/markup.h"

#include <string.h>

void markup_put(FILE *out, const char *text)
{
    for (;; text++) {
        size_t plain = strcspn(text, "<>&\"'");
        fwrite(text, 1, plain, out);
        text += plain;
        if (!*text)
            return;
        fputs(*text == '<'   ? "&lt;"
              : *text == '>' ? "&gt;"
              : *text == '&' ? "&amp;"
              : *text == '"' ? "&quot;"
                             : "&#39;",
              out);
    }
}
