{# The family's binders: the fields given both per m³ and as a share of the binder. #}
{% macro binders(family) %}
    {% set names = field_names(family, "role = 'input' and blank = 'zero' and not own") %}
    {% set found = [] %}
    {% for name in names if name.endswith('_pct') and name[:-4] ~ '_kg_m3' in names %}
        {% do found.append(name[:-4]) %}
    {% endfor %}
    {{ return(found | reject('eq', 'superplasticizer') | list or ['other_binder']) }}
{% endmacro %}

{# Completes binder amounts, shares and total, each from the others. Amounts win.

   In a Portland mix, blank cement is whatever the other binders leave, and unknown if the total is.
   Other families put what the shares leave into `other_binder`.
   `total` is the binder per m³ where the row states or implies it. #}
{% macro complete_binder(relation, family, total='binder_kg_m3') %}
{%- set names, portland = binders(family), portland_binders(family) -%}
{%- set remainder = portland[0] if portland else 'other_binder' -%}
with weighed as (
    select
        *,
        {{ each(names, 'coalesce(@_kg_m3, 0)') }} as _mass,
        {{ total }} as _stated_total,
        coalesce({{ each(names, '@_kg_m3, @_pct', ', ') }}) is not null as _has_binder,
        coalesce({{ each(portland or [remainder], '@_kg_m3, @_pct', ', ') }}) is null as _has_remainder
    from {{ relation }}
),

shared as (
    select
        *,
        {{ each(names, 'if(_mass = 0 or @_kg_m3 is null, coalesce(@_pct, 0), 0)') }} as _share
    from weighed
),

totalled as (
    select
        *,
        case
            when _mass = 0 {{ 'or _has_remainder' if portland }} then _stated_total
            else {{ ratio('100 * _mass', '100 - _share') }}
        end as _total,
        case
            when not _has_remainder then 0
            {% if portland -%}
            when _mass > 0 then {{ not_negative('100 - _share - 100 * _mass / nullif(_stated_total, 0)') }}
            {%- endif %}
            when _mass = 0 and _share < 98.5 then 100 - _share  -- less than this is only rounding
            else 0
        end as _rest
    from shared
),

amounts as (
    select * replace (
        {%- for name in names %}
        {%- set share = 'coalesce(' ~ name ~ '_pct, ' ~ ('_rest' if name == remainder else '0') ~ ')' %}
        case
            when _mass > 0 then coalesce({{ name }}_kg_m3, {{ tidy('_total * ' ~ share ~ ' / 100') }})
            when _has_binder then {{ tidy_ratio('_total * ' ~ share, '_share + _rest') }}
        end as {{ name }}_kg_m3,
        case when _mass = 0 and _has_binder then {{ share }} else {{ name }}_pct end as {{ name }}_pct
        {{- ',' if not loop.last }}
        {%- endfor %}
    )
    from totalled
),

summed as (
    select *, nullif({{ tidy(each(names, '@_kg_m3')) }}, 0) as _sum from amounts
)

select * replace (
    {%- for name in names %}
    coalesce({{ tidy('100 * ' ~ name ~ '_kg_m3 / _sum') }}, {{ name }}_pct) as {{ name }}_pct,
    {%- endfor %}
    coalesce(_sum, _stated_total) as binder_kg_m3
)
from summed
{% endmacro %}

{# {material: kilograms for a kilogram of binder}, of each binder and the admixture. Needs `_shares`. #}
{% macro binder_fractions(family) %}
    {% set fractions = {'superplasticizer': 'superplasticizer_pct / 100'} %}
    {% for name in binders(family) %}
        {% do fractions.update({name: name ~ '_pct / _shares'}) %}
    {% endfor %}
    {{ return(fractions) }}
{% endmacro %}

{% macro share_total(family) -%}
    nullif({{ each(binders(family), '@_pct') }}, 0)
{%- endmacro %}

{# For the families whose water is one figure. #}
{% macro binder_from_water() -%}
    coalesce(binder_kg_m3, nullif({{ tidy_ratio('water_kg_m3', 'water_binder_ratio') }}, 0))
{%- endmacro %}

{% macro complete_water(relation) %}
with dosed as (
    select * replace (
        coalesce(water_kg_m3, {{ tidy('water_binder_ratio * binder_kg_m3') }}) as water_kg_m3
    )
    from {{ relation }}
)

select * replace (
    coalesce({{ tidy_ratio('water_kg_m3', 'binder_kg_m3') }}, water_binder_ratio) as water_binder_ratio
)
from dosed
{% endmacro %}

{# Two columns on the Portland part of the binder, which is the sum of the shares `names`. Needs `_shares`. #}
{% macro portland_features(names) -%}
    {%- set share = '(' ~ each(names, '@_pct') ~ ') / _shares' -%}
    {{ tidy('100 - 100 * ' ~ share) }} as replacement_pct,
    {{ ratio(share, 'water_binder_ratio') }} as cement_water_ratio
{%- endmacro %}
