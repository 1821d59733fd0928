#include "report/units.h"

#include "base/alloc.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 1, 2))) static shown show(const char *format, ...)
{
    shown result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

shown show_number(double value)
{
    double size = fabs(value);
    if (!isfinite(value))
        return show("-");
    if (size == 0 || size < 1e-5 || size >= 1e15)
        return show("%.3g", value);
    int decimals = size >= 99.95 ? 0 : size >= 9.995 ? 1 : size >= 0.9995 ? 2 : 3;
    if (size < 0.01)
        decimals = size < 0.001 ? 5 : 4;
    return show("%.*f", decimals, value);
}

shown show_time(double seconds)
{
    static const char *const units[] = {"s", "ms", "us", "ns"};
    if (!(seconds > 0) || !isfinite(seconds))
        return show("-");
    if (seconds >= 3600)
        return show("%.0f h %.0f min", floor(seconds / 3600), floor(fmod(seconds, 3600) / 60));
    if (seconds >= 100)
        return show("%.0f min %.0f s", floor(seconds / 60), floor(fmod(seconds, 60)));
    size_t unit = 0;
    for (; seconds < 0.9995 && unit + 1 < COUNT_OF(units); unit++)
        seconds *= 1000;
    return show("%s %s", show_number(seconds).text, units[unit]);
}

shown show_size(uint64_t bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && bytes >> 10 * (unit + 1))
        unit++;
    uint64_t one = UINT64_C(1) << 10 * unit;
    if (bytes % one == 0)
        return show("%" PRIu64 " %s", bytes / one, units[unit]);
    return show("%s %s", show_number((double)bytes / (double)one).text, units[unit]);
}

shown show_percent(double fraction)
{
    if (!isfinite(fraction))
        return show("-");
    return show("%.*f%%", fabs(fraction) < 0.0995 ? 1 : 0, fraction * 100);
}

shown show_count(uint64_t count, const char *noun)
{
    return show("%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}
