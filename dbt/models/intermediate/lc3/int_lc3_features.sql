{{ config(post_hook="{{ keep_row_sql('stg_lc3') }}") }}

-- One row per test result, each from its own fields alone. Columns that begin with _ are working values.
with reported as (
    select * from {{ ref('stg_lc3') }}
),

binder as (
    {{ complete_binder('reported', 'lc3', total=binder_from_water()) }}
),

water as (
    {{ complete_water('binder') }}
),

aggregates as (
    {{ complete_aggregates('water') }}
),

volumes as (
    {{ add_volumes('aggregates', 'lc3', litres({'water': 'water_binder_ratio'})) }}
),

strength as (
    {{ complete_strength('volumes') }}
),

materials as (
    select
        *,
        -- Kaolinite loses 13.96% of its mass as water, and the clay around it loses nothing.
        case
            when kaolinite_basis = 'raw'
                then kaolinite_pct * (1 - 0.1396) / (1 - 0.1396 * kaolinite_pct / 100)
            else kaolinite_pct
        end as calcined_kaolinite_pct,
        -- Indicative clinker shares. Other blended cements span too much to guess.
        case
            when regexp_matches(cement_type, '(?i)CEM ?(II|2) ?[/-]? ?A|TYPE ?(IL|1L)|\bPLC\b') then 0.83
            when regexp_matches(cement_type, '(?i)CEM ?(II|2) ?[/-]? ?B') then 0.68
            when regexp_matches(cement_type, '(?i)CEM ?(II|IV|V|[23]\b)|TYPE ?I[PST]\b|\bP[PSC]C\b') then null
            else 0.95
        end as _clinker_in_cement
    from strength
),

features as (
    select
        *,
        {{ portland_features(['cement', 'clinker']) }},
        age_days * {{ curing_rate('curing_temperature_c') }} as maturity_days,
        case
            when calcined_clay_pct = 0 then 0
            else calcined_kaolinite_pct * calcined_clay_pct / _shares
        end as binder_kaolinite_pct,
        (clinker_pct + case when cement_pct = 0 then 0 else cement_pct * _clinker_in_cement end)
        * 100 / _shares as clinker_factor_pct
    from materials
)

select {{ feature_columns('lc3') }} from features
