<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="16" tileheight="16" tilecount="40" columns="8">
 <image source="ground.png" width="128" height="80"/>
 <tile id="25">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="26">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="27">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="28">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="29">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="30">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="31">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="32">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="33">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="34">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="35">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="36">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="37">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="38">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="39">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <wangsets>
  <wangset name="ground" type="corner" tile="-1">
   <wangcolor name="grass" color="#72b056" tile="0" probability="1"/>
   <wangcolor name="path" color="#d8bc84" tile="23" probability="1"/>
   <wangcolor name="pond" color="#4896c0" tile="39" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="3" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="4" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="9" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="10" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="11" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="12" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="13" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="14" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="15" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="16" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="17" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="18" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="19" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="20" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="21" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="22" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="23" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="25" wangid="0,1,0,1,0,1,0,3"/>
   <wangtile tileid="26" wangid="0,3,0,1,0,1,0,1"/>
   <wangtile tileid="27" wangid="0,3,0,1,0,1,0,3"/>
   <wangtile tileid="28" wangid="0,1,0,1,0,3,0,1"/>
   <wangtile tileid="29" wangid="0,1,0,1,0,3,0,3"/>
   <wangtile tileid="30" wangid="0,3,0,1,0,3,0,1"/>
   <wangtile tileid="31" wangid="0,3,0,1,0,3,0,3"/>
   <wangtile tileid="32" wangid="0,1,0,3,0,1,0,1"/>
   <wangtile tileid="33" wangid="0,1,0,3,0,1,0,3"/>
   <wangtile tileid="34" wangid="0,3,0,3,0,1,0,1"/>
   <wangtile tileid="35" wangid="0,3,0,3,0,1,0,3"/>
   <wangtile tileid="36" wangid="0,1,0,3,0,3,0,1"/>
   <wangtile tileid="37" wangid="0,1,0,3,0,3,0,3"/>
   <wangtile tileid="38" wangid="0,3,0,3,0,3,0,1"/>
   <wangtile tileid="39" wangid="0,3,0,3,0,3,0,3"/>
  </wangset>
 </wangsets>
</tileset>
