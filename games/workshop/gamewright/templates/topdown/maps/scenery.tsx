<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="scenery" tilewidth="64" tileheight="60" tilecount="4" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image source="tree.png" width="40" height="48"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="13" y="38" width="14" height="9"/>
  </objectgroup>
 </tile>
 <tile id="1">
  <image source="blossom.png" width="40" height="48"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="13" y="38" width="14" height="9"/>
  </objectgroup>
 </tile>
 <tile id="2">
  <image source="bush.png" width="20" height="16"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="7" width="16" height="9"/>
  </objectgroup>
 </tile>
 <tile id="3">
  <image source="cottage.png" width="64" height="60"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="26" width="58" height="34"/>
  </objectgroup>
 </tile>
</tileset>
