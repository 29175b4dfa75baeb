<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="terrain" tilewidth="2" tileheight="2" spacing="2" margin="1" tilecount="256" columns="16">
 <image source="atlas.png" width="64" height="64"/>
 <tile id="0">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="2">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="3">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="4">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="5">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="6">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="7">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="8">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="9">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="10">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="11">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="12">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="13">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="14">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="15">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="16">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="17">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="18">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="19">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="20">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="21">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="22">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="23">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="24">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="25">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="26">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="27">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="28">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="29">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="30">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="31">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="32">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="33">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="34">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="35">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="36">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="37">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="38">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="39">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="40">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="41">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="42">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="43">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="44">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="45">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="46">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="48">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="49">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="50">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="51">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="52">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="53">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="54">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="55">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="56">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="57">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="58">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="59">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="60">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="61">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="62">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="63">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="64">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="65">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="66">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="67">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="68">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="69">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="70">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="71">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="72">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="73">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="74">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="75">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="76">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="77">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="78">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="79">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="80">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="81">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="82">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="83">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="84">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="85">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="86">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="87">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="88">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="89">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="90">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="91">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="92">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="93">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="94">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="95">
  <properties><property name="material" value="rock"/></properties>
 </tile>
 <tile id="96">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="96" duration="200"/>
   <frame tileid="144" duration="200"/>
  </animation>
 </tile>
 <tile id="97">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="97" duration="200"/>
   <frame tileid="145" duration="200"/>
  </animation>
 </tile>
 <tile id="98">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="98" duration="200"/>
   <frame tileid="146" duration="200"/>
  </animation>
 </tile>
 <tile id="99">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="99" duration="200"/>
   <frame tileid="147" duration="200"/>
  </animation>
 </tile>
 <tile id="100">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="100" duration="200"/>
   <frame tileid="148" duration="200"/>
  </animation>
 </tile>
 <tile id="101">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="101" duration="200"/>
   <frame tileid="149" duration="200"/>
  </animation>
 </tile>
 <tile id="102">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="102" duration="200"/>
   <frame tileid="150" duration="200"/>
  </animation>
 </tile>
 <tile id="103">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="103" duration="200"/>
   <frame tileid="151" duration="200"/>
  </animation>
 </tile>
 <tile id="104">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="104" duration="200"/>
   <frame tileid="152" duration="200"/>
  </animation>
 </tile>
 <tile id="105">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="105" duration="200"/>
   <frame tileid="153" duration="200"/>
  </animation>
 </tile>
 <tile id="106">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="106" duration="200"/>
   <frame tileid="154" duration="200"/>
  </animation>
 </tile>
 <tile id="107">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="107" duration="200"/>
   <frame tileid="155" duration="200"/>
  </animation>
 </tile>
 <tile id="108">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="108" duration="200"/>
   <frame tileid="156" duration="200"/>
  </animation>
 </tile>
 <tile id="109">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="109" duration="200"/>
   <frame tileid="157" duration="200"/>
  </animation>
 </tile>
 <tile id="110">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="110" duration="200"/>
   <frame tileid="158" duration="200"/>
  </animation>
 </tile>
 <tile id="111">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="111" duration="200"/>
   <frame tileid="159" duration="200"/>
  </animation>
 </tile>
 <tile id="112">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="112" duration="200"/>
   <frame tileid="160" duration="200"/>
  </animation>
 </tile>
 <tile id="113">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="113" duration="200"/>
   <frame tileid="161" duration="200"/>
  </animation>
 </tile>
 <tile id="114">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="114" duration="200"/>
   <frame tileid="162" duration="200"/>
  </animation>
 </tile>
 <tile id="115">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="115" duration="200"/>
   <frame tileid="163" duration="200"/>
  </animation>
 </tile>
 <tile id="116">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="116" duration="200"/>
   <frame tileid="164" duration="200"/>
  </animation>
 </tile>
 <tile id="117">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="117" duration="200"/>
   <frame tileid="165" duration="200"/>
  </animation>
 </tile>
 <tile id="118">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="118" duration="200"/>
   <frame tileid="166" duration="200"/>
  </animation>
 </tile>
 <tile id="119">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="119" duration="200"/>
   <frame tileid="167" duration="200"/>
  </animation>
 </tile>
 <tile id="120">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="120" duration="200"/>
   <frame tileid="168" duration="200"/>
  </animation>
 </tile>
 <tile id="121">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="121" duration="200"/>
   <frame tileid="169" duration="200"/>
  </animation>
 </tile>
 <tile id="122">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="122" duration="200"/>
   <frame tileid="170" duration="200"/>
  </animation>
 </tile>
 <tile id="123">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="123" duration="200"/>
   <frame tileid="171" duration="200"/>
  </animation>
 </tile>
 <tile id="124">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="124" duration="200"/>
   <frame tileid="172" duration="200"/>
  </animation>
 </tile>
 <tile id="125">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="125" duration="200"/>
   <frame tileid="173" duration="200"/>
  </animation>
 </tile>
 <tile id="126">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="126" duration="200"/>
   <frame tileid="174" duration="200"/>
  </animation>
 </tile>
 <tile id="127">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="127" duration="200"/>
   <frame tileid="175" duration="200"/>
  </animation>
 </tile>
 <tile id="128">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="128" duration="200"/>
   <frame tileid="176" duration="200"/>
  </animation>
 </tile>
 <tile id="129">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="129" duration="200"/>
   <frame tileid="177" duration="200"/>
  </animation>
 </tile>
 <tile id="130">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="130" duration="200"/>
   <frame tileid="178" duration="200"/>
  </animation>
 </tile>
 <tile id="131">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="131" duration="200"/>
   <frame tileid="179" duration="200"/>
  </animation>
 </tile>
 <tile id="132">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="132" duration="200"/>
   <frame tileid="180" duration="200"/>
  </animation>
 </tile>
 <tile id="133">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="133" duration="200"/>
   <frame tileid="181" duration="200"/>
  </animation>
 </tile>
 <tile id="134">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="134" duration="200"/>
   <frame tileid="182" duration="200"/>
  </animation>
 </tile>
 <tile id="135">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="135" duration="200"/>
   <frame tileid="183" duration="200"/>
  </animation>
 </tile>
 <tile id="136">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="136" duration="200"/>
   <frame tileid="184" duration="200"/>
  </animation>
 </tile>
 <tile id="137">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="137" duration="200"/>
   <frame tileid="185" duration="200"/>
  </animation>
 </tile>
 <tile id="138">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="138" duration="200"/>
   <frame tileid="186" duration="200"/>
  </animation>
 </tile>
 <tile id="139">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="139" duration="200"/>
   <frame tileid="187" duration="200"/>
  </animation>
 </tile>
 <tile id="140">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="140" duration="200"/>
   <frame tileid="188" duration="200"/>
  </animation>
 </tile>
 <tile id="141">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="141" duration="200"/>
   <frame tileid="189" duration="200"/>
  </animation>
 </tile>
 <tile id="142">
  <properties><property name="material" value="water"/></properties>
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="2" height="2"></object>
  </objectgroup>
  <animation>
   <frame tileid="142" duration="200"/>
   <frame tileid="190" duration="200"/>
  </animation>
 </tile>
 <tile id="144">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="145">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="146">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="147">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="148">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="149">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="150">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="151">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="152">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="153">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="154">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="155">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="156">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="157">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="158">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="159">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="160">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="161">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="162">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="163">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="164">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="165">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="166">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="167">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="168">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="169">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="170">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="171">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="172">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="173">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="174">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="175">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="176">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="177">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="178">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="179">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="180">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="181">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="182">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="183">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="184">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="185">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="186">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="187">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="188">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="189">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="190">
  <properties><property name="material" value="water"/></properties>
 </tile>
 <tile id="192" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="96" duration="200"/>
   <frame tileid="144" duration="200"/>
  </animation>
 </tile>
 <tile id="193" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="97" duration="200"/>
   <frame tileid="145" duration="200"/>
  </animation>
 </tile>
 <tile id="194" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="98" duration="200"/>
   <frame tileid="146" duration="200"/>
  </animation>
 </tile>
 <tile id="195" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="99" duration="200"/>
   <frame tileid="147" duration="200"/>
  </animation>
 </tile>
 <tile id="196" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="100" duration="200"/>
   <frame tileid="148" duration="200"/>
  </animation>
 </tile>
 <tile id="197" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="101" duration="200"/>
   <frame tileid="149" duration="200"/>
  </animation>
 </tile>
 <tile id="198" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="102" duration="200"/>
   <frame tileid="150" duration="200"/>
  </animation>
 </tile>
 <tile id="199" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="103" duration="200"/>
   <frame tileid="151" duration="200"/>
  </animation>
 </tile>
 <tile id="200" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="104" duration="200"/>
   <frame tileid="152" duration="200"/>
  </animation>
 </tile>
 <tile id="201" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="105" duration="200"/>
   <frame tileid="153" duration="200"/>
  </animation>
 </tile>
 <tile id="202" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="106" duration="200"/>
   <frame tileid="154" duration="200"/>
  </animation>
 </tile>
 <tile id="203" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="107" duration="200"/>
   <frame tileid="155" duration="200"/>
  </animation>
 </tile>
 <tile id="204" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="108" duration="200"/>
   <frame tileid="156" duration="200"/>
  </animation>
 </tile>
 <tile id="205" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="109" duration="200"/>
   <frame tileid="157" duration="200"/>
  </animation>
 </tile>
 <tile id="206" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="110" duration="200"/>
   <frame tileid="158" duration="200"/>
  </animation>
 </tile>
 <tile id="207" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="111" duration="200"/>
   <frame tileid="159" duration="200"/>
  </animation>
 </tile>
 <tile id="208" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="112" duration="200"/>
   <frame tileid="160" duration="200"/>
  </animation>
 </tile>
 <tile id="209" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="113" duration="200"/>
   <frame tileid="161" duration="200"/>
  </animation>
 </tile>
 <tile id="210" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="114" duration="200"/>
   <frame tileid="162" duration="200"/>
  </animation>
 </tile>
 <tile id="211" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="115" duration="200"/>
   <frame tileid="163" duration="200"/>
  </animation>
 </tile>
 <tile id="212" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="116" duration="200"/>
   <frame tileid="164" duration="200"/>
  </animation>
 </tile>
 <tile id="213" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="117" duration="200"/>
   <frame tileid="165" duration="200"/>
  </animation>
 </tile>
 <tile id="214" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="118" duration="200"/>
   <frame tileid="166" duration="200"/>
  </animation>
 </tile>
 <tile id="215" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="119" duration="200"/>
   <frame tileid="167" duration="200"/>
  </animation>
 </tile>
 <tile id="216" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="120" duration="200"/>
   <frame tileid="168" duration="200"/>
  </animation>
 </tile>
 <tile id="217" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="121" duration="200"/>
   <frame tileid="169" duration="200"/>
  </animation>
 </tile>
 <tile id="218" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="122" duration="200"/>
   <frame tileid="170" duration="200"/>
  </animation>
 </tile>
 <tile id="219" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="123" duration="200"/>
   <frame tileid="171" duration="200"/>
  </animation>
 </tile>
 <tile id="220" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="124" duration="200"/>
   <frame tileid="172" duration="200"/>
  </animation>
 </tile>
 <tile id="221" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="125" duration="200"/>
   <frame tileid="173" duration="200"/>
  </animation>
 </tile>
 <tile id="222" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="126" duration="200"/>
   <frame tileid="174" duration="200"/>
  </animation>
 </tile>
 <tile id="223" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="127" duration="200"/>
   <frame tileid="175" duration="200"/>
  </animation>
 </tile>
 <tile id="224" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="128" duration="200"/>
   <frame tileid="176" duration="200"/>
  </animation>
 </tile>
 <tile id="225" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="129" duration="200"/>
   <frame tileid="177" duration="200"/>
  </animation>
 </tile>
 <tile id="226" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="130" duration="200"/>
   <frame tileid="178" duration="200"/>
  </animation>
 </tile>
 <tile id="227" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="131" duration="200"/>
   <frame tileid="179" duration="200"/>
  </animation>
 </tile>
 <tile id="228" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="132" duration="200"/>
   <frame tileid="180" duration="200"/>
  </animation>
 </tile>
 <tile id="229" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="133" duration="200"/>
   <frame tileid="181" duration="200"/>
  </animation>
 </tile>
 <tile id="230" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="134" duration="200"/>
   <frame tileid="182" duration="200"/>
  </animation>
 </tile>
 <tile id="231" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="135" duration="200"/>
   <frame tileid="183" duration="200"/>
  </animation>
 </tile>
 <tile id="232" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="136" duration="200"/>
   <frame tileid="184" duration="200"/>
  </animation>
 </tile>
 <tile id="233" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="137" duration="200"/>
   <frame tileid="185" duration="200"/>
  </animation>
 </tile>
 <tile id="234" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="138" duration="200"/>
   <frame tileid="186" duration="200"/>
  </animation>
 </tile>
 <tile id="235" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="139" duration="200"/>
   <frame tileid="187" duration="200"/>
  </animation>
 </tile>
 <tile id="236" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="140" duration="200"/>
   <frame tileid="188" duration="200"/>
  </animation>
 </tile>
 <tile id="237" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="141" duration="200"/>
   <frame tileid="189" duration="200"/>
  </animation>
 </tile>
 <tile id="238" probability="0">
  <properties><property name="material" value="water"/></properties>
  <animation>
   <frame tileid="142" duration="200"/>
   <frame tileid="190" duration="200"/>
  </animation>
 </tile>
 <tile id="240">
  <properties><property name="material" value="moss"/></properties>
 </tile>
 <tile id="241">
  <properties><property name="material" value="moss"/></properties>
 </tile>
 <tile id="242">
  <properties><property name="material" value="moss"/></properties>
 </tile>
 <tile id="243">
  <properties><property name="material" value="moss"/></properties>
 </tile>
 <tile id="244">
  <properties><property name="material" value="moss"/></properties>
 </tile>
 <tile id="245">
  <properties><property name="material" value="moss"/></properties>
 </tile>
 <tile id="246">
  <properties><property name="material" value="moss"/></properties>
 </tile>
 <tile id="247">
  <properties><property name="material" value="moss"/></properties>
 </tile>
 <tile id="248">
  <properties><property name="material" value="moss"/></properties>
 </tile>
 <tile id="249">
  <properties><property name="material" value="moss"/></properties>
 </tile>
 <tile id="250">
  <properties><property name="material" value="moss"/></properties>
 </tile>
 <tile id="251">
  <properties><property name="material" value="moss"/></properties>
 </tile>
 <tile id="252">
  <properties><property name="material" value="moss"/></properties>
 </tile>
 <tile id="253">
  <properties><property name="material" value="moss"/></properties>
 </tile>
 <tile id="254">
  <properties><property name="material" value="moss"/></properties>
 </tile>
 <wangsets>
  <wangset name="rock" type="mixed" tile="46">
   <wangcolor name="rock" color="#281020" tile="-1" probability="1"/>
   <wangcolor name="rock (lone cell)" color="#ff00ff" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,0,0,0,0,0,0,2"/>
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="3" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="4" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="5" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="6" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="7" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="8" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="9" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="10" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="11" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="12" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="13" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="14" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="15" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="16" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="17" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="18" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="19" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="20" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="21" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="22" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="23" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="24" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="25" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="26" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="27" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="28" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="29" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="30" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="31" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="32" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="33" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="34" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="35" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="36" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="37" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="38" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="39" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="40" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="41" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="42" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="43" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="44" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="45" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="46" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="48" wangid="0,0,0,0,0,0,0,2"/>
   <wangtile tileid="49" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="50" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="51" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="52" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="53" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="54" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="55" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="56" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="57" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="58" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="59" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="60" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="61" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="62" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="63" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="64" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="65" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="66" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="67" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="68" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="69" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="70" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="71" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="72" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="73" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="74" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="75" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="76" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="77" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="78" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="79" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="80" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="81" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="82" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="83" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="84" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="85" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="86" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="87" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="88" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="89" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="90" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="91" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="92" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="93" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="94" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="95" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="water" type="mixed" tile="142">
   <wangcolor name="water" color="#a01020" tile="-1" probability="1"/>
   <wangcolor name="water (lone cell)" color="#ff00ff" tile="-1" probability="1"/>
   <wangtile tileid="96" wangid="0,0,0,0,0,0,0,2"/>
   <wangtile tileid="97" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="98" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="99" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="100" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="101" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="102" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="103" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="104" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="105" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="106" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="107" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="108" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="109" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="110" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="111" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="112" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="113" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="114" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="115" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="116" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="117" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="118" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="119" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="120" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="121" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="122" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="123" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="124" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="125" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="126" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="127" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="128" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="129" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="130" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="131" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="132" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="133" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="134" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="135" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="136" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="137" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="138" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="139" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="140" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="141" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="142" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="192" wangid="0,0,0,0,0,0,0,2"/>
   <wangtile tileid="193" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="194" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="195" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="196" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="197" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="198" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="199" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="200" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="201" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="202" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="203" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="204" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="205" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="206" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="207" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="208" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="209" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="210" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="211" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="212" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="213" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="214" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="215" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="216" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="217" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="218" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="219" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="220" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="221" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="222" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="223" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="224" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="225" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="226" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="227" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="228" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="229" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="230" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="231" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="232" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="233" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="234" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="235" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="236" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="237" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="238" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="moss" type="corner" tile="254">
   <wangcolor name="moss" color="#c82020" tile="-1" probability="1"/>
   <wangtile tileid="240" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="241" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="242" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="243" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="244" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="245" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="246" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="247" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="248" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="249" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="250" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="251" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="252" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="253" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="254" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
