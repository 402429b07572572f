name: No demand
own: {nodes: {H100: 1}}
