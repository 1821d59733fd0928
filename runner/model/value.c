#include "model/value.h"

#include "base/alloc.h"
#include "base/nearest.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char unit_letters[] = "KMGT";

static unsigned digit_value(char c)
{
    if (c >= '0' && c <= '9')
        return (unsigned)(c - '0');
    c = (char)(c | 0x20);
    return c >= 'a' && c <= 'f' ? (unsigned)(c - 'a') + 10 : 16;
}

/* Appends digits to `number`, and gives how many there were. */
static size_t read_digits(const char **text, unsigned base, uint64_t *number, bool *overflow)
{
    size_t count = 0;
    for (unsigned digit; (digit = digit_value(**text)) < base; ++*text, count++) {
        *overflow |= __builtin_mul_overflow(*number, base, number);
        *overflow |= __builtin_add_overflow(*number, digit, number);
    }
    return count;
}

/* 0 if it is no unit. */
static uint64_t unit_size(const char *unit)
{
    if (!*unit || strcasecmp(unit, "B") == 0)
        return 1;
    const char *letter = strchr(unit_letters, toupper((unsigned char)*unit++));
    bool is_binary = !*unit || strcasecmp(unit, "i") == 0 || strcasecmp(unit, "iB") == 0;
    if (!letter || (!is_binary && strcasecmp(unit, "B") != 0))
        return 0;
    uint64_t size = 1;
    for (const char *each = unit_letters; each <= letter; each++)
        size *= is_binary ? 1024 : 1000;
    return size;
}

bool number_parse(const char *text, uint64_t *number, char **error)
{
    bool is_hex = text[0] == '0' && (text[1] == 'x' || text[1] == 'X'), overflow = false;
    const char *rest = is_hex ? text + 2 : text;
    uint64_t divisor = 1;
    *number = 0;
    if (!read_digits(&rest, is_hex ? 16 : 10, number, &overflow))
        return FAIL(error, "'%s' is not a whole number%s", text,
                    *text == '-' ? " of 0 or more" : "");
    if (!is_hex && rest[0] == '.' && isdigit((unsigned char)rest[1])) {
        rest++;
        for (size_t places = read_digits(&rest, 10, number, &overflow); places; places--)
            overflow |= __builtin_mul_overflow(divisor, 10, &divisor);
        if (!*rest) /* 1.000 is a thousand to some */
            return FAIL(error, "'%s' is not a whole number", text);
    }
    if (*rest) {
        uint64_t unit = unit_size(rest + strspn(rest, " \t"));
        if (!unit)
            return FAIL(error, "'%s' is not a number with a unit such as KiB, MiB or GiB", text);
        overflow |= __builtin_mul_overflow(*number, unit, number);
    }
    if (overflow)
        return FAIL(error, "'%s' is too large: it overflows 64 bits", text);
    if (divisor > 1) {
        if (*number % divisor)
            return FAIL(error, "'%s' does not come to a whole number", text);
        *number /= divisor;
    }
    return true;
}

static bool parse_choice(const param_info *param, const char *text, uint64_t *value, char **error)
{
    for (*value = 0; *value < param->choice_count; ++*value)
        if (strcmp(param->choices[*value], text) == 0)
            return true;
    for (*value = 0; *value < param->choice_count; ++*value)
        if (strcasecmp(param->choices[*value], text) == 0)
            return true;
    nearest guess = {.typed = text};
    for (size_t i = 0; i < param->choice_count; i++)
        nearest_offer(&guess, param->choices[i]);
    return NEAREST_FAIL(&guess, error, "unknown %s '%s'", param->name, text);
}

/* Half of a vendor's format, 0x10B5-0x4001, up to `end`. */
static bool read_format_code(const char **text, char end, uint64_t *code)
{
    bool overflow = false;
    if (strncasecmp(*text, "0x", 2) != 0)
        return false;
    *text += 2;
    return read_digits(text, 16, code, &overflow) && !overflow && *code <= UINT16_MAX &&
           *(*text)++ == end;
}

static bool parse_format(const char *text, uint64_t *value, char **error)
{
    cg_format format = 0;
    uint64_t order = 0, type = 0;
    const char *rest = text;
    if (read_format_code(&rest, '-', &order) && read_format_code(&rest, '\0', &type)) {
        *value = CG_FORMAT(order, type);
        return true;
    }
    if (cg_format_parse(text, &format)) {
        *value = format;
        return true;
    }
    if (!strchr(text, '-'))
        return FAIL(error, "unknown image format '%s': write ORDER-TYPE, as in RGBA-UNORM_INT8",
                    text);
    nearest guess = {.typed = text};
    char name[CG_FORMAT_NAME_SIZE];
    for (format = cg_format_next(0); format; format = cg_format_next(format))
        nearest_offer(&guess, cg_format_name(format, name));
    return NEAREST_FAIL(&guess, error, "unknown image format '%s'", text);
}

bool value_check_range(const param_info *param, uint64_t value, char **error)
{
    if (value >= param->min && value <= param->max)
        return true;
    char min[VALUE_TEXT_SIZE], max[VALUE_TEXT_SIZE];
    return FAIL(error, "%s = %" PRIu64 " is out of range: it goes from %s to %s", param->name,
                value, value_label(param, param->min, min), value_label(param, param->max, max));
}

bool value_parse(const param_info *param, const char *text, uint64_t *value, char **error)
{
    if (param->kind == CG_PARAM_CHOICE)
        return parse_choice(param, text, value, error);
    if (param->kind == CG_PARAM_FORMAT)
        return parse_format(text, value, error);
    if (!number_parse(text, value, error))
        return FAIL(error, "%s: %s", param->name, *error);
    return value_check_range(param, *value, error);
}

const char *value_text(const param_info *param, uint64_t value, char buffer[VALUE_TEXT_SIZE])
{
    if (param->kind == CG_PARAM_CHOICE && value < param->choice_count)
        return param->choices[value];
    if (param->kind == CG_PARAM_FORMAT) {
        cg_format format = (cg_format)value;
        if (cg_format_pixel(format, &(cg_pixel){0}))
            return cg_format_name(format, buffer);
        snprintf(buffer, VALUE_TEXT_SIZE, "0x%X-0x%X", format >> 16, format & UINT16_MAX);
        return buffer;
    }
    /* By hand, as snprintf would take most of the time that an id costs. */
    char *start = buffer + VALUE_TEXT_SIZE - 1;
    *start = '\0';
    do
        *--start = (char)('0' + value % 10);
    while (value /= 10);
    return start;
}

const char *value_label(const param_info *param, uint64_t value, char buffer[VALUE_TEXT_SIZE])
{
    size_t power = 0;
    for (; param->kind == CG_PARAM_BYTES && value && value % 1024 == 0 && unit_letters[power];
         power++)
        value /= 1024;
    if (!power)
        return value_text(param, value, buffer);
    snprintf(buffer, VALUE_TEXT_SIZE, "%" PRIu64 "%ciB", value, unit_letters[power - 1]);
    return buffer;
}
