#!/usr/bin/env bash
# Times the models beside the real things, taking turns inside one backend of a private server.
. tests/postgres/server.sh
load_probe postgres

for subject in "dynahash hash_search, as in recovery" "catcache SearchSysCache by name, against strlen"; do
    line=$(sql -c "
        select format('%-42s real %5s ns, model %5s ns, ratio %s', '${subject#* }',
            round(percentile_cont(0.5) within group (order by real)::numeric, 1),
            round(percentile_cont(0.5) within group (order by model)::numeric, 1),
            round(percentile_cont(0.5) within group (order by model / real)::numeric, 2))
        from (select time_${subject%% *}(false) as real, time_${subject%% *}(true) as model
              from generate_series(1, 41) offset 0) rounds")
    # Any speed will do, but both sides must have been timed.
    succeeds "$subject" grep -qE 'real +[1-9][0-9]*\.[0-9] ns, model +[1-9][0-9]*\.[0-9] ns, ratio [0-9]' <<<"$line"
    echo "$line"
done
