# The words of lab sheets. Headers and the registry's aliases both pass through this list before they are
# compared, so a synonym here serves every field that uses the term. Case, accents and spacing do not matter.

# term(s): other ways to say it
terms:
  # Binders
  cement: >-
    cements, opc, pc, portland, portland cement, ordinary portland cement, cem, cmt, cemt, plc, zement,
    ciment, cemento, cimento, cimiento, ordinary cement, ppc, psc, hydraulic cement, white cement, 水泥,
    cemento portland, cimento portland, portlandzement, ciment portland, npc, opcc,
    portland limestone cement, limestone cement, blended cement, shrinkage limited cement, sulfate resisting cement
  clinker: klinker, clinquer, ck, clk, klk, portland clinker, cement clinker, portland cement clinker
  fly_ash: >-
    fly ash, pfa, pulverised fuel ash, pulverized fuel ash, coal fly ash, flugasche, cendres volantes,
    ceniza volante, cenizas volantes, cinza volante, coal ash, flyash class f, 粉煤灰, ffa, cfa, fuel ash,
    flyash type f, class c ash, class f ash, type c ash, type f ash
  ash:
  fa:
  slag: >-
    ggbs, ggbfs, gbfs, bfs, gbs, ggbf slag, slag cement, slag powder, furnace slag, blast furnace slag,
    blast furnace, blast, granulated blast furnace slag, ground granulated blast furnace slag, huttensand,
    huttensandmehl, laitier, escoria, ground slag, granulated slag, mineral powder, newcem, 矿粉, 矿渣, bs, bfs powder,
    slg, ggfs, ggbfs powder, hochofenschlacke
  silica_fume: >-
    silica fume, microsilica, csf, condensed silica fume, silikastaub, fumee de silice, humo de silice, sf,
    amorphous silica, sfume, 硅灰
  metakaolin: metakaolinite, metacaolin, mk, metakaolim
  limestone: >-
    limestone powder, limestone filler, ground limestone, lime stone, kalksteinmehl, kalkstein, calcaire,
    filler calcaire, caliza, ls, lp, lsp, lf, limestone dust, lime filler, calcium carbonate, caco3, calcite
  clay: clays, argile, arcilla
  calcined: calcinee, calcinada
  calcined clay: cc, activated clay, burnt clay, calc clay, calcined kaolin, calcined kaolinitic clay
  gypsum: gips, gypse, yeso, gyp, calcium sulfate, calcium sulphate, anhydrite, caso4, gy, gyps
  rice_husk_ash: rice husk ash, rha
  natural_pozzolan: natural pozzolan, pozzolan, pozzolana, volcanic ash
  binder: >-
    binders, cementitious, cementitious material, cementitious materials, cementitious content, powder,
    precursor, precursors, bindemittel, liant, ligante
  scm: scms
  kaolinite: clay purity, kaolinite purity, kaolinitic
  raw:
  # Aggregates
  aggregate: aggregates, agg, aggs, aggr, aggreg, granulat, granulats, agregado, arido, gesteinskornung
  fine: fin, fino, miudo
  coarse: course, grueso, graudo
  fine aggregate: >-
    sand, sands, river sand, m sand, manufactured sand, crushed sand, concrete sand, standard sand,
    silica sand, quartz sand, fine sand, coarse sand, nfa, f agg, fine agg, sable, arena, areia, sabbia,
    fines aggregate, 砂, 细骨料, msand, quarry sand, ottawa sand
  coarse aggregate: >-
    gravel, stone, rock aggregate, crushed stone, crushed rock, crushed granite, pea gravel, nca, c agg, kies,
    splitt, gravier, gravillon, gravillons, grava, brita, ca, aggregate stone, metal, chippings, stones, 石,
    碎石, 石子, 粗骨料, granite, crushed limestone, limestone aggregate, crushed basalt, basalt aggregate
  recycled:
  # Liquids
  water: >-
    wasser, eau, agua, acqua, mix water, batch water, tap water, 水, potable water, design water, mixing water,
    wtr, aqua
  added water: ew
  superplasticizer: >-
    superplasticiser, superplasticizers, superplasticisers, superplastic, superplast, super plast,
    plasticizer, plasticiser, hrwr, hrwra, pce, high range water reducer, high range water reducing admixture,
    water reducer, water reducing agent, water reducing admixture, fliessmittel, superplastifiant,
    superplastificante, sp, wra, hrwa, polycarboxylate, 减水剂, 高效减水剂, glenium, viscocrete, conplast,
    masterglenium, adva, rheobuild, dynamon, super p, sup, spl, superplastizer,
    type f admixture, high range water reducing agent, superplasticizing admixture
  bwoc:
  admixture: admixtures, admix, chemical admixture, chemical admixtures
  naoh: sodium hydroxide, hydroxide, caustic, caustic soda, sh, nh, natriumhydroxid, hidroxido de sodio
  naoh solution: natronlauge, lye, caustic lye, shs
  silicate: >-
    sodium silicate, na2sio3, waterglass, ss, wasserglas, ns, sodium silicate gel, sodium waterglass,
    natriumsilikat, silicato de sodio, wg, sodium silicates
  silicate solution: sss, liquid glass
  silicate solids: metasilicate, sodium metasilicate, silicate powder, sodium silicate powder
  activator: >-
    alkali activator, alkaline activator, activators, activating, alkaline, alkali, aa, aas, aal, akl, act,
    alkaline liquid, alkali liquid, alk
  solution: solutions, soln, sol, liquid, liquids, liq, l
  solids: solid, dry, pellets, flakes, anhydrous
  molarity: molar concentration, mol conc, molaritat, molaridad, molarite, molarity level
  concentration: conc, concn
  added: additional, extra, add, addl
  effective: eff, efficace, efectiva, wirksam
  equivalent: eq, equiv
  na2o equivalent: alkali equivalent, equivalent alkali
  free:
  total: tot
  air: luftgehalt, air voids
  # Curing and testing
  age: >-
    ages, alter, edad, idade, age at test, age at testing, age of testing, prufalter, 龄期, maturity age,
    hydration time, hydration age
  time: duration, period, length of time, times
  curing: >-
    cure, cured, curado, storage, nachbehandlung, lagerung, cura, hardening, conditioning, water cured, water curing
  curing temperature: >-
    tcure, tcuring, moist room temp, moist room temperature, bath temperature, bath temp, tank temperature,
    tank temp
  fresh:
  mixing:
  heat: heating, heated, steam, thermal, elevated, hot, oven
  initial: init
  final: subsequent, post
  rest: resting, delay, precuring, pre curing, pre cure
  ambient: room
  temperature: temp, temperatur, temperatura, tmp, temperatures
  humidity: rh, relative humidity, rel humidity, humid, feuchte, humedad, humidite
  calcination: calcining, calc, firing, calcined at, fired at, burning, kiln
  calcination temperature: tcalc, tcal, firing t
  test: testing, tested, tests
  compressive: compression, comp, compr, compress, crushing, uniaxial compressive, unconfined compressive
  strength: >-
    strengths, str, strgth, festigkeit, resistance, resistencia, stress, strenght, streng, stg, resistenza
  compressive strength: >-
    fc, fcm, fcu, fcs, cs, ucs, rc, sigma c, σc, druckfestigkeit, resistance a la compression,
    resistance en compression, resistencia a la compresion, resistencia a compresion,
    resistencia a compressao, 抗压强度, fci, sigmac, σcs, σ
  compressive strength target: fck
  tensile:
  tensile strength: σt, σb, σf, ts, uts, fts, tenacity
  load: force, bruchlast, carga, charge
  break: breaking, failure, peak, ultimate, breaks, broken, at failure, at break, ult, brk, fracture
  maximum: max
  slump: >-
    slump height, slp, setzmass, affaissement, asentamiento, revenimiento, abatimento, 坍落度, sl, slumps, cone slump,
    abrams cone
  workability:
  modulus: mod, moduli, module
  elastic modulus: >-
    young modulus, youngs modulus, modulus of elasticity, e modulus, young, youngs, moe, e modul, stiffness
  cube: cubes, cubic, cubical, wurfel
  cylinder: cylinders, cyl, cyls, cylindrical, zylinder
  prism: prisms, prismatic
  specimen: specimens, spec, replicate, rep
  sample: samples, probe, echantillon, muestra
  shape: geometry
  size: dimension, dimensions, dim
  diameter: dia, diam, ø, durchmesser, diametro, diametre
  height: ht, hgt
  side: edge
  length:
  gauge: gage
  gauge length: test length, span length, clamping length, grip separation
  fibre: fiber, fibres, fibers, filament, monofilament, single fibre, single fiber
  glass:
  bulk:
  mortar:
  paste:
  concrete:
  d50: dv50, x50, median size, median psd, median particle size, median diameter
  surface: specific surface, surface area, specific surface area, ssa
  loi: loss on ignition, ignition loss, loss on ign, ig loss, igloss, ignition
  sio2: silicon dioxide, silicon oxide
  al2o3: alumina, aluminium oxide, aluminum oxide
  cao: calcium oxide
  mgo: magnesia, magnesium oxide
  fe2o3: ferric oxide
  feo: ferrous oxide
  tio2: titania, titanium dioxide, titanium oxide
  na2o: sodium oxide
  k2o: potassium oxide
  zro2: zirconia
  co2: co2e, co2 eq, co2 emission, co2 emissions, carbon footprint, embodied co2, embodied carbon, gwp
  mol: mole, molar, moles
  other: others
  replacement: replaced, substitution, repl, replacement level
  ratio: ratios, rapport, relacion, wert
  water binder ratio: wbr, wb, wcm, wcr, w/b, w/cm, w/p, w/cem, 水胶比, e/l
  water cement ratio: wc, w/c, w/z, 水灰比, e/c
  fine aggregate ratio: 砂率
  mean: average, avg, ave, av, mittelwert, moyenne, media, promedio, moy
  sd: std, stdev, std dev, st dev, standard deviation, standard dev, stdv, deviation, uncertainty
  target:
  # Names
  date: dates, dated, dt
  cast: casting, made, molded, moulded, poured, pour, sampled, placed
  id: >-
    ids, no, nr, num, number, name, code, label, idx, index, designation, identifier, notation,
    identification, serial, sl no, s no, sr no, tag, symbol, 编号
  mix: >-
    mixes, mixture, recipe, formulation, formula, mischung, melange, mezcla, mix design, blend, dosificacion,
    traco, rezeptur, formule, versuch, mescla, impasto
  study: studies, investigation
  reference: ref, refs, references, literature, publication, article
  author: authors
  lab: laboratory
  citation: citations
  type: kind
  class: grade

# Words that say "how much" of a material, and mean something else beside anything but a material.
amounts: >-
  content, contents, amount, amounts, quantity, quantities, qty, dosage, dose, weight, weights, wt, mass,
  share, proportion, proportions, proportioning, level, ssd, natural, batched, addition, gehalt, chemical,
  composition, compositions, oxide, oxides, ordinary, densified, undensified, low calcium, high calcium,
  ultrafine, ground, granulated, material content, consumption, 用量

# Words that add nothing.
fillers: >-
  of, the, at, by, as, for, a la, de, en, and, or, from, after, value, values, measured, reported, actual,
  observed, experimental, exp, result, results, used, data, property, properties, lc3, geopolymer, gpc, per,
  with, features, feature, input, output, no of, number of, sheet, before

# Words that make a column something that has no field, whatever else its header says.
elsewhere: >-
  residual, shrinkage, creep, strain, elongation, expansion, porosity, permeability, chloride, carbonation,
  sorptivity, absorption, abs, moisture, specific gravity, sg, density, unit weight, fineness, blaine,
  fine modulus, d10, d90, span, flow, spread, setting, viscosity, liquidus, melting, drawing, transition,
  price, cost, supplier, brand, origin, plant, date, year, notes, note, remarks, comment, comments, operator,
  predicted, prediction, lower, upper, expected, estimated, probability, control, specified, required,
  characteristic, nominal, gain, loss, activity, relative, normalised, normalized, cov, cv, error, count, ppm,
  ppb, fold, nms, abrasion, crushing index, purity, ph, tg, upv, rcpt, resistivity, conductivity, hardness,
  poisson, toughness, energy, sts, fs, mor, yield, cumulative, bulk modulus, crack, time of day, truck,
  ticket, copper, steel, bottom, potassium, lithium, calcium, magnesium, nano, aluminate, exposure, exposed,
  immersion, immersed, acid, sulfate, sulphate, fire, frozen, core, rebound, absorbed, ice, reduction, saving,
  increase, decrease, difference, change, limit, minimum, weibull, pullout, impact, fatigue, adhesion, design,
  reactive, amorphous, soluble, basicity, composite, laminate, epoxy, resin, rebar, leached

# A header made only of these is read, but the curator is asked to look at it.
vague: >-
  admixture, ash, group, source, time, temperature, curing, test, size, type, material, concentration,
  workability, break, clay, modulus, other, c, w, s, g, b, t, m, e, scm

# Other things that are measured on specimens at an age.
other_tests: flexural, flexure, bending, split, splitting, rupture, shear, bond, pull

# What a header may say of a result without changing which result it is.
about_a_test: >-
  cube, cylinder, prism, mean, sd, specimen, sample, test, age, id, target, curing, x, concrete, mortar,
  paste, wet, moist, standard

# Whose property it is: "Age of mix" is the age.
subjects: mix, specimen, sample, fresh

# Subjects too, in a family that makes them. In concrete, a fibre's diameter is not the specimen's.
forms: concrete, mortar, paste, fibre, glass

# Words that can be passed over, with a word to the curator, when no other column is the field.
qualifiers: >-
  added, mean, test, total, effective, free, type, class, id, mix, fresh, concrete, mortar, specimen, sample,
  break, activator, binder, solution, lab, air, mixing, raw, bulk, cube, cylinder, prism, equivalent,
  reference, rock, scm
