<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.11.0" name="town" tilewidth="96" tileheight="112" tilecount="15" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image source="tiles/house_white.png" width="80" height="80"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="26" width="76" height="54"/>
  </objectgroup>
 </tile>
 <tile id="1">
  <image source="tiles/house_pink.png" width="64" height="80"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="26" width="60" height="54"/>
  </objectgroup>
 </tile>
 <tile id="2">
  <image source="tiles/house_blue.png" width="64" height="80"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="26" width="60" height="54"/>
  </objectgroup>
 </tile>
 <tile id="3">
  <image source="tiles/house_ochre.png" width="80" height="80"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="26" width="76" height="54"/>
  </objectgroup>
 </tile>
 <tile id="4">
  <image source="tiles/chapel.png" width="96" height="96"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="44" width="92" height="52"/>
  </objectgroup>
 </tile>
 <tile id="5">
  <image source="tiles/lighthouse.png" width="48" height="112"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="90" width="44" height="22"/>
  </objectgroup>
 </tile>
 <tile id="6">
  <image source="tiles/tree.png" width="48" height="56"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="18" y="46" width="12" height="10">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7">
  <image source="tiles/barrel.png" width="14" height="15"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="7" width="12" height="8"/>
  </objectgroup>
 </tile>
 <tile id="8">
  <image source="tiles/crate.png" width="16" height="13"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="4" width="14" height="9"/>
  </objectgroup>
 </tile>
 <tile id="9">
  <image source="tiles/bollard.png" width="8" height="10"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="5" width="6" height="5">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="10">
  <image source="tiles/bench.png" width="24" height="11"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="5" width="22" height="6"/>
  </objectgroup>
 </tile>
 <tile id="11">
  <image source="tiles/skiff.png" width="30" height="10"/>
 </tile>
 <tile id="12">
  <image source="tiles/fountain.png" width="48" height="38"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="12" width="46" height="25">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="13">
  <image source="tiles/stall.png" width="44" height="40"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="26" width="40" height="14"/>
  </objectgroup>
 </tile>
 <tile id="14">
  <image source="tiles/net.png" width="32" height="24"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="20" width="32" height="4"/>
  </objectgroup>
 </tile>
</tileset>
