<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.11.0" name="ground" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="tiles/ground.png" width="128" height="64"/>
 <tile id="8">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="8" duration="420"/>
   <frame tileid="9" duration="420"/>
   <frame tileid="10" duration="420"/>
   <frame tileid="11" duration="420"/>
  </animation>
 </tile>
 <tile id="12">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="12" duration="380"/>
   <frame tileid="13" duration="380"/>
   <frame tileid="14" duration="380"/>
   <frame tileid="15" duration="380"/>
  </animation>
 </tile>
 <tile id="16">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="16" duration="340"/>
   <frame tileid="17" duration="340"/>
   <frame tileid="18" duration="340"/>
   <frame tileid="19" duration="340"/>
  </animation>
 </tile>
 <tile id="22">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
