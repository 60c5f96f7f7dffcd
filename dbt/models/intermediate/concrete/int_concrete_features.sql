{{ config(post_hook="{{ keep_row_sql('stg_concrete') }}") }}

-- One row per test result, each from its own fields alone. Columns that begin with _ are working values.
with reported as (
    select * from {{ ref('stg_concrete') }}
),

binder as (
    {{ complete_binder('reported', 'concrete', total=binder_from_water()) }}
),

water as (
    {{ complete_water('binder') }}
),

aggregates as (
    {{ complete_aggregates('water', recycled=true) }}
),

volumes as (
    {{ add_volumes('aggregates', 'concrete', litres({'water': 'water_binder_ratio'}), recycled=true) }}
),

strength as (
    {{ complete_strength('volumes') }}
),

features as (
    select
        *,
        {{ portland_features(['cement']) }},
        age_days * {{ curing_rate('curing_temperature_c') }} as maturity_days
    from strength
)

select {{ feature_columns('concrete') }} from features
