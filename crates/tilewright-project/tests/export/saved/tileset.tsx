<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.12.1" name="terrain" tilewidth="2" tileheight="2" spacing="2" margin="1" tilecount="24" columns="8">
 <image source="atlas.png" width="32" height="12"/>
 <tile id="0">
  <properties>
   <property name="material" value="wall"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="1" y="0" width="1" height="1">
    <properties>
     <property name="one_way" type="bool" value="true"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="1">
  <properties>
   <property name="material" value="wall"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="1" y="1" width="1" height="1">
    <properties>
     <property name="one_way" type="bool" value="true"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="2">
  <properties>
   <property name="material" value="wall"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="1" y="0" width="1" height="2">
    <properties>
     <property name="one_way" type="bool" value="true"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <properties>
   <property name="material" value="wall"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="1" width="1" height="1">
    <properties>
     <property name="one_way" type="bool" value="true"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="4">
  <properties>
   <property name="material" value="wall"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="1" y="0" width="1" height="1">
    <properties>
     <property name="one_way" type="bool" value="true"/>
    </properties>
   </object>
   <object id="2" type="solid" x="0" y="1" width="1" height="1">
    <properties>
     <property name="one_way" type="bool" value="true"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <properties>
   <property name="material" value="wall"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="1" width="2" height="1">
    <properties>
     <property name="one_way" type="bool" value="true"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="6">
  <properties>
   <property name="material" value="wall"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="1">
    <properties>
     <property name="one_way" type="bool" value="true"/>
    </properties>
    <polygon points="1,-1 2,-1 2,1 0,1 0,0 1,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7">
  <properties>
   <property name="material" value="wall"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="1" height="1">
    <properties>
     <property name="one_way" type="bool" value="true"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="8">
  <properties>
   <property name="material" value="wall"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="1">
    <properties>
     <property name="one_way" type="bool" value="true"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="9">
  <properties>
   <property name="material" value="wall"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="1" height="1">
    <properties>
     <property name="one_way" type="bool" value="true"/>
    </properties>
   </object>
   <object id="2" type="solid" x="1" y="1" width="1" height="1">
    <properties>
     <property name="one_way" type="bool" value="true"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="10">
  <properties>
   <property name="material" value="wall"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0">
    <properties>
     <property name="one_way" type="bool" value="true"/>
    </properties>
    <polygon points="0,0 2,0 2,2 1,2 1,1 0,1"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="11">
  <properties>
   <property name="material" value="wall"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="1" height="2">
    <properties>
     <property name="one_way" type="bool" value="true"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="12">
  <properties>
   <property name="material" value="wall"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0">
    <properties>
     <property name="one_way" type="bool" value="true"/>
    </properties>
    <polygon points="0,0 2,0 2,1 1,1 1,2 0,2"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="13">
  <properties>
   <property name="material" value="wall"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0">
    <properties>
     <property name="one_way" type="bool" value="true"/>
    </properties>
    <polygon points="0,0 1,0 1,1 2,1 2,2 0,2"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="14">
  <properties>
   <property name="material" value="wall"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2">
    <properties>
     <property name="one_way" type="bool" value="true"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="15">
  <properties>
   <property name="material" value="torch"/>
  </properties>
  <animation>
   <frame tileid="15" duration="130"/>
   <frame tileid="16" duration="130"/>
  </animation>
 </tile>
 <tile id="16">
  <properties>
   <property name="material" value="torch"/>
  </properties>
 </tile>
 <tile id="17" probability="0.3333">
  <properties>
   <property name="material" value="torch"/>
  </properties>
  <animation>
   <frame tileid="17" duration="130"/>
   <frame tileid="18" duration="130"/>
  </animation>
 </tile>
 <tile id="18">
  <properties>
   <property name="material" value="torch"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="wall" type="corner" tile="14">
   <wangcolor name="wall" color="#010700" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="1" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="3" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="4" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="5" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="6" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="7" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="8" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="9" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="10" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="11" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="12" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="13" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="14" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
