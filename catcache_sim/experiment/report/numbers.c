/* Times, ratios and bytes as reports show them. */
#include "experiment/report/report.h"

#include "support/system/text.h"

const char *decimal_text(double value, int decimals)
{
    return is_measured(value) ? text_of("%.*f", decimals, value) : "-";
}

const char *nanoseconds_text(double ns)
{
    return decimal_text(ns, decimals_for(ns, 3));
}

const char *duration_text(double ns)
{
    static const char *const units[] = {"ns", "us", "ms", "s"};
    size_t unit = 0;
    for (; ns >= 1000 && unit + 1 < LENGTH_OF(units); unit++)
        ns /= 1000;
    return is_measured(ns) ? text_of("%s %s", nanoseconds_text(ns), units[unit]) : "-";
}

const char *ratio_text(double ratio)
{
    return decimal_text(ratio, ratio < 0.01 ? 4 : decimals_for(ratio, 4));
}

const char *percent_text(double share)
{
    return is_measured(share) ? text_of("%.1f%%", 100 * share) : "-";
}

const char *bytes_text(double bytes)
{
    return is_measured(bytes) ? byte_size(bytes) : "-";
}

const char *added_bytes_text(double bytes)
{
    if (!is_measured(bytes) || bytes == 0)
        return bytes == 0 ? "0" : "-";
    return text_of("%c%s", bytes < 0 ? '-' : '+', byte_size(fabs(bytes)));
}

const char *added_percent_text(double percent)
{
    const double size = fabs(percent);
    if (size < 0.0005)
        return "0.000%";
    return text_of("%+.*f%%", (size < 0.0095) + (size < 0.095) + (size < 9.95), percent);
}

const char *shape_line(const struct counters *counters)
{
    const double members = counters->table.members;
    if (!is_measured(members))
        return "this workload does not describe its table";
    if (counters->table.size == 0)
        return text_of("members: %.0f (this table does not show its buckets)", members);
    const double divisor = fmax(members, 1);
    return text_of(
        "size: %.0f, members: %.0f, filled: %f, total chain: %.0f, max chain: %.0f, "
        "avg chain: %f, total_collisions: %.0f, max_collisions: %.0f, avg_collisions: %f",
        counters->table.size, members, members / counters->table.size, counters->table.total_chain,
        counters->table.max_chain, counters->table.total_chain / divisor,
        counters->table.total_collisions, counters->table.max_collisions,
        counters->table.total_collisions / divisor);
}
