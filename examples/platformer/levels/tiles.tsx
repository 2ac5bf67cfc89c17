<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="20" columns="5">
 <image source="../art/tiles.png" width="80" height="64"/>
 <tile id="7" type="spikes"/>
 <tile id="8" type="coin">
  <animation>
   <frame tileid="8" duration="130"/>
   <frame tileid="9" duration="130"/>
   <frame tileid="10" duration="130"/>
   <frame tileid="11" duration="130"/>
  </animation>
 </tile>
 <tile id="12" type="flag">
  <animation>
   <frame tileid="12" duration="250"/>
   <frame tileid="13" duration="250"/>
  </animation>
 </tile>
 <tile id="14" type="flag"/>
</tileset>
