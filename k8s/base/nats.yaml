apiVersion: v1
kind: Service
metadata: { name: nats }
spec:
  selector: { component: nats }
  ports: [{ name: client, port: 4222, targetPort: client }]
---
# Gives each node a name, by which the others find it before it is ready.
apiVersion: v1
kind: Service
metadata: { name: nats-nodes }
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { component: nats }
  ports: [{ name: route, port: 6222, targetPort: route }]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: nats }
spec:
  serviceName: nats-nodes
  replicas: 1
  podManagementPolicy: Parallel
  selector: { matchLabels: { component: nats } }
  template:
    metadata: { labels: { component: nats } }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10002
        runAsGroup: 10002
        fsGroup: 10002
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: nats
          image: nats:2.10-alpine
          command: [nats-server, --config, /etc/nats/nats.conf]
          env:
            - name: PASSWORD
              valueFrom: { secretKeyRef: { name: starpost, key: nats-password } }
            # NATS parses the value, and without quotes would take 12e3... for a number.
            - { name: NATS_PASSWORD, value: '"$(PASSWORD)"' }
          ports:
            - { name: client, containerPort: 4222 }
            - { name: route, containerPort: 6222 }
            - { name: monitor, containerPort: 8222 }
          resources:
            requests: { cpu: 100m, memory: 128Mi }
            limits: { cpu: "1", memory: 1Gi }
          # Requests flow even while the queues have no leader, so neither probe asks for one.
          readinessProbe:
            httpGet: { path: "/healthz?js-server-only=true", port: monitor }
            periodSeconds: 5
          livenessProbe:
            tcpSocket: { port: monitor }
            failureThreshold: 6
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: config, mountPath: /etc/nats }
            - { name: data, mountPath: /data }
      volumes: [{ name: config, configMap: { name: nats } }]
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: 1Gi } }
