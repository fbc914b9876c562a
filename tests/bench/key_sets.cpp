#include "bench.hpp"
#include "read_names.h"

#include <algorithm>
#include <fstream>
#include <random>
#include <set>

static std::set<std::string> distinct_names(const std::vector<const char *> &paths)
{
    std::set<std::string> names;
    for (const char *path : paths)
        read_names(
            path,
            [](const char *name, void *set) {
                static_cast<std::set<std::string> *>(set)->insert(name);
            },
            &names);
    return names;
}

key_set builtin_names()
{
    const auto names = distinct_names({"catcache_sim/input/data/postgres-18.csv"});
    return {"built-in names", {names.begin(), names.end()}};
}

key_set names_in_files(const std::vector<std::string> &paths)
{
    std::vector<const char *> plain;
    plain.reserve(paths.size());
    for (const std::string &path : paths)
        plain.push_back(path.c_str());
    const auto names = distinct_names(plain);
    return {"names from the files", {names.begin(), names.end()}};
}

key_set keywords()
{
    key_set keys{"keywords", {}};
    std::ifstream file("name/unsized/keywords.gperf");
    for (std::string line; std::getline(file, line);)
        if (line.find(", '") != std::string::npos)
            keys.names.push_back(line.substr(0, line.find(',')));
    return keys;
}

key_set long_names()
{
    const std::string prefix = "index_customer_subscription_billing_period_adjustments_on_plan_";
    key_set keys{"long names with a shared prefix", {}};
    for (size_t i = 0; i < 4096; i++)
        keys.names.push_back(prefix.substr(0, 36 + i % 24) + std::to_string(1000 + i));
    return keys;
}

key_set partition_names()
{
    key_set keys{"partition names", {}};
    for (size_t i = 0; i < 4096; i++)
        keys.names.push_back("measurements_p" + std::to_string(i));
    return keys;
}

key_set short_loop()
{
    return {"a short predictable loop",
            {"pg_class", "id", "pgbench_accounts", "abalance", "public", "int4", "bid",
             "pgbench_tellers"}};
}

std::vector<std::string> names_like(const key_set &keys, size_t count)
{
    std::vector<std::string> stems = keys.names;
    std::shuffle(stems.begin(), stems.end(), std::mt19937_64(1));
    std::set<std::string> seen;
    std::vector<std::string> names;
    for (size_t i = 0; names.size() < count; i++) {
        const std::string suffix = i < stems.size() ? "" : "_" + std::to_string(i / stems.size());
        const std::string name =
            stems[i % stems.size()].substr(0, PGNAME_DATALEN - 1 - suffix.size()) + suffix;
        if (seen.insert(name).second)
            names.push_back(name);
    }
    return names;
}

pgname to_name(const std::string &text)
{
    pgname name;
    pgname_set(&name, text.c_str());
    return name;
}
