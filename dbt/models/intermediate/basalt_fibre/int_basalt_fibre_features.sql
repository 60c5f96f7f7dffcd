{{ config(post_hook="{{ keep_row_sql('stg_basalt_fibre') }}") }}

-- One row per test result, each from its own fields alone. Columns that begin with _ are working values.
with reported as (
    select * from {{ ref('stg_basalt_fibre') }}
),

by_mass as (
    {{ oxides_by_mass('reported') }}
),

-- From here on iron is a total, so nothing depends on how the source split it.
iron as (
    select
        * replace (
            {{ tidy('feo_wt_pct + fe2o3_wt_pct * ' ~ feo_in_fe2o3()) }} as feo_total_wt_pct,
            {{ tidy('fe2o3_wt_pct + feo_wt_pct / ' ~ feo_in_fe2o3()) }} as fe2o3_total_wt_pct
        )
    from by_mass
),

-- Boron and phosphorus count neither as tetrahedra nor as modifiers, so their oxygen is left out too.
moles as (
    {% set oxygens = {} %}
    {% for oxide, (_, _, count) in oxides().items() if oxide not in ['fe2o3', 'b2o3', 'p2o5'] %}
        {% do oxygens.update({oxide: count}) %}
    {% endfor %}
    select
        *,
        {{ molar_sum(oxygens) }} as _oxygen,
        {{ molar_sum({'sio2': 1, 'tio2': 1, 'al2o3': 2}) }} as _tetrahedra,
        {{ molar_sum({'sio2': 1, 'al2o3': 1}) }} as _formers,
        {{ molar_sum({'feo': 1, 'cao': 1, 'mgo': 1, 'k2o': 1, 'na2o': 1}) }} as _modifiers
    from iron
),

features as (
    select
        *,
        {{ ratio('sio2_wt_pct + al2o3_wt_pct', 'cao_wt_pct + mgo_wt_pct') }} as acidity_modulus,
        {{ ratio('_formers', '_modifiers') }} as viscosity_modulus,
        {{ ratio('2 * _oxygen - 4 * _tetrahedra', '_tetrahedra') }} as nbo_t,
        {{ makishima_modulus() }} as makishima_modulus_gpa,
        {{ each(oxides(), '@_wt_pct') }} + other_oxides_wt_pct as oxide_total_wt_pct
    from moles
)

select {{ feature_columns('basalt_fibre') }} from features
