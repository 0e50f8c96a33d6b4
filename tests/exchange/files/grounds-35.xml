<?xml version="1.0" encoding="utf-8"?>
<root version="4" release="17|CoreRPG:4"><charsheet><id-00001>
 <name type="string">Brand Holt</name>
 <abilities><strength><score type="number">15</score></strength></abilities>
 <classes><id-00001><name type="string">Fighter</name><level type="number">2</level></id-00001></classes>
 <hp><total type="number">19</total></hp>
 <ac><totals><general type="number">18</general><touch type="number">11</touch></totals></ac>
 <saves><fortitude><total type="number">6</total></fortitude><will><total type="number">-1</total></will></saves>
 <skilllist><id-00001><label type="string">Craft</label><sublabel type="string">nets</sublabel><ranks type="number">3</ranks><total type="number">5</total></id-00001></skilllist>
 <spellset><id-00001><levels><level1><level type="number">1</level><spells><id-00001><name type="string">Fog</name></id-00001></spells></level1></levels></id-00001></spellset>
 <weaponlist><id-00001><name type="string">Glaive</name><attack1 type="number">5</attack1>
  <damagelist><id-00001><dice type="dice">d10</dice><stat type="string">strength</stat><statmult type="number">1.5</statmult></id-00001></damagelist>
 </id-00001></weaponlist>
</id-00001></charsheet></root>
