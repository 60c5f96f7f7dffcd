{{ config(post_hook="{{ keep_row_sql('stg_geopolymer') }}") }}

-- One row per test result, each from its own fields alone. Columns that begin with _ are working values.
with reported as (
    select * from {{ ref('stg_geopolymer') }}
),

binder as (
    {{ complete_binder('reported', 'geopolymer') }}
),

solutions as (
    {{ complete_solutions('binder') }}
),

contents as (
    {{ split_solutions('solutions') }}
),

alkali as (
    {{ complete_alkali('contents') }}
),

water as (
    {{ complete_activator_water('alkali') }}
),

aggregates as (
    {{ complete_aggregates('water') }}
),

curing as (
    {{ complete_curing('aggregates') }}
),

chemistry as (
    select
        *,
        coalesce(
            {{ not_negative('water_binder_ratio - if(_silicate > 0, _silicate_water, 0)') }},
            _naoh_water + added_water_kg_m3 / binder_kg_m3,
            if(_silicate >= 0 and water_binder_ratio is null, nullif(_naoh_water, 0), null)
        ) * 100 as mixing_water_pct,
        (binder_sio2_wt_pct / 100 + _sio2) / {{ molar_mass('sio2') }} as _silicon
    from curing
),

volumes as (
    {{ add_volumes('chemistry', 'geopolymer', activator_litres()) }}
),

strength as (
    {{ complete_strength('volumes') }}
),

features as (
    select
        *,
        {{ portland_features(['cement']) }},
        _naoh_solids * binder_kg_m3 as naoh_dry_kg_m3,
        coalesce(_silicate_na2o + _silicate_sio2 + _naoh_solids, activator_binder_ratio - _activator_water)
        * binder_kg_m3 as activator_solids_kg_m3,
        _activator_water * binder_kg_m3 as activator_water_kg_m3,
        coalesce({{ tidy('water_binder_ratio * binder_kg_m3') }}, total_water_kg_m3) as water_kg_m3,
        {{ ratio('na2o_dosage_pct / 100', 'water_binder_ratio') }} as na2o_water_ratio,
        {{ ratio('_silicon * ' ~ molar_mass('al2o3') / 2, 'binder_al2o3_wt_pct / 100') }} as si_al_ratio,
        {{ ratio('binder_cao_wt_pct / 100 / ' ~ molar_mass('cao'), '_silicon') }} as ca_si_ratio
    from strength
)

select {{ feature_columns('geopolymer') }} from features
