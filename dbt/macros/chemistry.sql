{# Standard atomic weights, g/mol. #}
{% macro atomic_weights() %}
    {{ return({
        'h': 1.008, 'li': 6.94, 'be': 9.012, 'b': 10.81, 'o': 15.999, 'na': 22.99, 'mg': 24.305,
        'al': 26.982, 'si': 28.085, 'p': 30.974, 'k': 39.098, 'ca': 40.078, 'sc': 44.956, 'ti': 47.867,
        'v': 50.941, 'cr': 51.996, 'mn': 54.938, 'fe': 55.845, 'co': 58.933, 'ni': 58.693, 'cu': 63.546,
        'zn': 65.38, 'ga': 69.723, 'ge': 72.63, 'as': 74.922, 'se': 78.971, 'rb': 85.468, 'sr': 87.62,
        'y': 88.906, 'zr': 91.224, 'nb': 92.906, 'mo': 95.95, 'ru': 101.07, 'rh': 102.905, 'pd': 106.42,
        'ag': 107.868, 'cd': 112.414, 'in': 114.818, 'sn': 118.71, 'sb': 121.76, 'te': 127.6, 'cs': 132.905,
        'ba': 137.327, 'la': 138.905, 'ce': 140.116, 'pr': 140.908, 'nd': 144.242, 'sm': 150.36,
        'eu': 151.964, 'gd': 157.25, 'tb': 158.925, 'dy': 162.5, 'ho': 164.93, 'er': 167.259, 'tm': 168.934,
        'yb': 173.045, 'lu': 174.967, 'hf': 178.486, 'ta': 180.948, 'w': 183.84, 'tl': 204.38, 'pb': 207.2,
        'bi': 208.98, 'th': 232.038, 'u': 238.029
    }) }}
{% endmacro %}

{# {oxide: (element, its atoms, oxygen atoms)} #}
{% macro oxides() %}
    {{ return({
        'sio2': ('si', 1, 2), 'al2o3': ('al', 2, 3), 'tio2': ('ti', 1, 2), 'cao': ('ca', 1, 1),
        'mgo': ('mg', 1, 1), 'na2o': ('na', 2, 1), 'k2o': ('k', 2, 1), 'mno': ('mn', 1, 1),
        'p2o5': ('p', 2, 5), 'b2o3': ('b', 2, 3), 'li2o': ('li', 2, 1), 'zro2': ('zr', 1, 2),
        'zno': ('zn', 1, 1), 'bao': ('ba', 1, 1), 'sro': ('sr', 1, 1), 'y2o3': ('y', 2, 3),
        'la2o3': ('la', 2, 3), 'ceo2': ('ce', 1, 2), 'fe2o3': ('fe', 2, 3), 'feo': ('fe', 1, 1),
    }) }}
{% endmacro %}

{% macro molar_mass(compound) %}
    {% set weight = atomic_weights() %}
    {% if compound == 'naoh' %}
        {{ return((weight['na'] + weight['o'] + weight['h']) | round(3)) }}
    {% endif %}
    {% set element, atoms, oxygens = ('h', 2, 1) if compound == 'h2o' else oxides()[compound] %}
    {{ return((atoms * weight[element] + oxygens * weight['o']) | round(3)) }}
{% endmacro %}

{# The mass of FeO that holds the iron of a unit mass of Fe2O3. #}
{% macro feo_in_fe2o3() %}{{ return(2 * molar_mass('feo') / molar_mass('fe2o3')) }}{% endmacro %}
