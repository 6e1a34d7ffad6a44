<?xml version="1.0" encoding="UTF-8"?>
<catalogue xmlns="urn:example:catalogue" xmlns:stock="urn:example:stock" supplier="Leaf &amp; Kettle">
  <product sku="TEA-01"><name>龙井茶</name><tag>green</tag><tag>spring</tag><stock:level>120</stock:level></product>
  <product sku="CUP-07"><name> Porcelain cup </name><tag>tableware</tag></product>
  <product sku="POT-02"><name><![CDATA[Teapot <1 l>]]></name><stock:level>8</stock:level></product>
  <product sku="TEA-01"><name>龙井茶</name><tag>green</tag><tag>spring</tag><stock:level>120</stock:level></product>
</catalogue>
