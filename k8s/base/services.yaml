# What they share is in every-pod.yaml and every-service.yaml. scaling.yaml sets their replicas.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
  labels: { tier: service }
spec:
  selector: { matchLabels: { component: gateway } }
  template:
    metadata: { labels: { component: gateway } }
    spec:
      containers:
        - name: starpost
          args: [service, gateway]
          resources:
            requests: { cpu: 500m, memory: 384Mi }
            limits: { cpu: "2", memory: 2Gi }
          ports: [{ name: http, containerPort: 8000 }]
          # Keeps answering until the ingress controller has heard that the pod is going.
          lifecycle: { preStop: { sleep: { seconds: 5 } } }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: orders
  labels: { tier: service }
spec:
  selector: { matchLabels: { component: orders } }
  template:
    metadata: { labels: { component: orders } }
    spec:
      containers:
        - name: starpost
          args: [service, orders]
          resources:
            requests: { cpu: 500m, memory: 256Mi }
            limits: { cpu: "2", memory: 2Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: turn-engine
  labels: { tier: service }
spec:
  selector: { matchLabels: { component: turn-engine } }
  template:
    metadata: { labels: { component: turn-engine } }
    spec:
      containers:
        - name: starpost
          args: [service, turn-engine]
          resources:
            requests: { cpu: "1", memory: 512Mi }
            limits: { cpu: "2", memory: 3Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reports
  labels: { tier: service }
spec:
  selector: { matchLabels: { component: reports } }
  template:
    metadata: { labels: { component: reports } }
    spec:
      containers:
        - name: starpost
          args: [service, reports]
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { cpu: "2", memory: 2Gi }
