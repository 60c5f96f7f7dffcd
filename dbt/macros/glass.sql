{# Oxides by mass, from whichever basis the row has: mass first, then moles, then atoms. Once there is a
   composition, a blank oxide is zero. Iron known only as a total goes under the oxide it was stated as. #}
{% macro oxides_by_mass(relation) %}
{%- set weight = atomic_weights() -%}
{%- set unnamed = weight | reject('in', ['h', 'o'] + oxides().values() | map('first') | list) | list -%}
with bases as (
    select
        *,
        greatest({{ each(oxides(), '@_wt_pct', ', ') }}) > 0 as _by_mass,
        nullif(0 {%- for oxide in oxides() %}
            + coalesce({{ oxide }}_mol_pct, 0) * {{ molar_mass(oxide) }}
        {%- endfor %}, 0) as _grams_by_moles,
        coalesce(feo_total_wt_pct, fe2o3_total_wt_pct * {{ feo_in_fe2o3() }}) as _stated_feo_total,
        0 {%- for element in unnamed %}
            + coalesce({{ element }}_atomic_fraction, 0) * {{ weight[element] }}
        {%- endfor %} as _unnamed_grams,
        0 {%- for oxide, (element, atoms, oxygens) in oxides().items() if oxide != 'fe2o3' %}
            + coalesce({{ element }}_atomic_fraction, 0) * {{ molar_mass(oxide) / atoms }}
        {%- endfor %} as _named_grams,
        -- Oxygen that the named oxides, with iron as FeO, do not account for.
        greatest(0, o_atomic_fraction
        {%- for oxide, (element, atoms, oxygens) in oxides().items() if oxide != 'fe2o3' %}
            - coalesce({{ element }}_atomic_fraction, 0) * {{ oxygens / atoms }}
        {%- endfor %}) as _spare_oxygen
    from {{ relation }}
),

-- Spare oxygen makes iron ferric as far as it goes, and what is left belongs to the unnamed oxides.
atoms as (
    select
        *,
        least(coalesce(fe_atomic_fraction, 0), 2 * _spare_oxygen) as _ferric_atoms,
        case
            when _named_grams > 1e-9
                then 100 / (_named_grams + _unnamed_grams + {{ weight['o'] }} * _spare_oxygen)
        end as _per_gram_of_atoms
    from bases
)

select * replace (
    {%- for oxide, (element, atoms, _) in oxides().items() %}
    {%- set found = {
        'fe2o3': '_ferric_atoms', 'feo': '(coalesce(fe_atomic_fraction, 0) - _ferric_atoms)'
    }.get(oxide, 'coalesce(' ~ element ~ '_atomic_fraction, 0)') %}
    case
        {% if oxide == 'feo' -%}
        when _by_mass then coalesce(
            feo_wt_pct,
            {{ tidy(not_negative('_stated_feo_total - fe2o3_wt_pct * ' ~ feo_in_fe2o3())) }},
            feo_total_wt_pct,
            0
        )
        {%- elif oxide == 'fe2o3' -%}
        when _by_mass then coalesce(
            fe2o3_wt_pct,
            {{ tidy(not_negative('(_stated_feo_total - feo_wt_pct) / ' ~ feo_in_fe2o3())) }},
            case when feo_total_wt_pct is null then fe2o3_total_wt_pct end,
            0
        )
        {%- else -%}
        when _by_mass then coalesce({{ oxide }}_wt_pct, 0)
        {%- endif %}
        when _grams_by_moles > 1e-9
            then coalesce({{ oxide }}_mol_pct, 0) * {{ molar_mass(oxide) }} / _grams_by_moles * 100
        else {{ found }} * {{ molar_mass(oxide) / atoms }} * _per_gram_of_atoms
    end as {{ oxide }}_wt_pct,
    {%- endfor %}
    case
        when _by_mass then coalesce(other_oxides_wt_pct, 0)
        when _grams_by_moles > 1e-9 then 0
        else (_unnamed_grams + {{ weight['o'] }} * (_spare_oxygen - _ferric_atoms / 2)) * _per_gram_of_atoms
    end as other_oxides_wt_pct
)
from atoms
{% endmacro %}

{# The sum of coefficient times moles in 100 g over {oxide: coefficient}.
   All iron counts as whichever of its oxides is named. #}
{% macro molar_sum(coefficients) -%}
    ({% for oxide, coefficient in coefficients.items() -%}
        {{ oxide ~ '_total' if oxide in ['feo', 'fe2o3'] else oxide }}_wt_pct
        * {{ '%.9e' % (coefficient / molar_mass(oxide)) }}
        {{ '+ ' if not loop.last }}
    {%- endfor %})
{%- endmacro %}

{# Young's modulus after Makishima and Mackenzie: twice the packing density times the mean bond energy.
   Each oxide has its dissociation energy (kJ/cm³) and packing factor (cm³/mol), from Pigeonneau et al. 2024,
   doi:10.2139/ssrn.4997217, and its molar volume in glass (cm³/mol), fitted to 1,547 SciGlass densities. #}
{% macro makishima_modulus() -%}
    {%- set constants = {
        'sio2': (68.0, 14.0, 26.7), 'al2o3': (131.0, 21.0, 38.1), 'tio2': (101.2, 14.6, 17.7),
        'cao': (64.1, 9.4, 12.7), 'mgo': (90.0, 7.6, 9.6), 'na2o': (31.9, 11.2, 20.0),
        'k2o': (19.2, 18.8, 37.6), 'p2o5': (28.2, 34.8, 63.7), 'b2o3': (82.8, 20.8, 33.5),
        'li2o': (77.9, 8.0, 7.8), 'zro2': (111.9, 15.2, 23.5), 'zno': (49.9, 7.9, 12.5),
        'bao': (39.5, 13.1, 20.9), 'sro': (45.4, 10.6, 15.8), 'y2o3': (72.7, 24.8, 23.7),
        'la2o3': (65.8, 28.4, 35.0), 'fe2o3': (78.5, 21.6, 36.7),
    } -%}
    {%- set moles, energy, packing, volume = {}, {}, {}, {} -%}
    {%- for oxide, (dissociation_energy, packing_factor, molar_volume) in constants.items() -%}
        {%- do moles.update({oxide: 1}) -%}
        {%- do energy.update({oxide: dissociation_energy}) -%}
        {%- do packing.update({oxide: packing_factor}) -%}
        {%- do volume.update({oxide: molar_volume}) -%}
    {%- endfor -%}
    case
        when sio2_wt_pct > 1e-9 then 2 * {{ molar_sum(packing) }} / {{ molar_sum(volume) }}
            * {{ molar_sum(energy) }} / {{ molar_sum(moles) }}
    end
{%- endmacro %}
