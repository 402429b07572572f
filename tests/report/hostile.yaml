# Names that some program down the line might take for code or markup.
name: "<script>alert(1)</script> `touch ran` *a* _b_ | c\nEND\nsystem('touch ran')"
horizon_months: 12
uncertain:
  "`touch ran` @x 100%s": 0.9 to 1.1
  "机器人基础模型的预训练数据规模与算力需求预测以及一些其他的很长很长很长很长很长很长的名字": 2.2 to 3.8
  "Ζήτηση και загрузка of an input whose name goes on and on and on, well past any sensible width": 60% to 90%
gpus:
  "G\"'\\": {node_price: 100k to 150k, node_kw: 10, rent_price: {use: "机器人基础模型的预训练数据规模与算力需求预测以及一些其他的很长很长很长很长很长很长的名字"}}
demand:
  - name: "=1+1"
    gpu: "G\"'\\"
    nodes: {use: "`touch ran` @x 100%s", times: 3}
    months: 12
    utilization: {use: "Ζήτηση και загрузка of an input whose name goes on and on and on, well past any sensible width"}
  - name: "a|b, \"c\" ![i](x.png) [l](y) &amp; $x$"
    gpu: "G\"'\\"
    nodes: 1
    start_month: 0
    months: 12
    utilization: {dist: uniform, min: 50%, max: 90%, note: "<img src=x.png>\n# Heading"}
options:
  "</title>'; system(\"touch ran\") #": {like: rent, set: {rent.term: reserved}}
rent: {reserved_discount: 30%}
gate:
  ops_owner: "**Bold** | <b>"
  attest: {"1. <iframe src=x>": true}
