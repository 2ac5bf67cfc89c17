<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="sheet" tilewidth="8" tileheight="8" spacing="1" margin="2" tilecount="6" columns="3">
 <image source="../art/sheet.png" width="30" height="21"/>
 <tile id="0" type="wall"/>
 <tile id="1" type="coin">
  <properties>
   <property name="solid" type="bool" value="false"/>
   <property name="worth" type="int" value="5"/>
  </properties>
 </tile>
 <tile id="2" type="water">
  <animation>
   <frame tileid="2" duration="100"/>
   <frame tileid="3" duration="200"/>
  </animation>
 </tile>
</tileset>
