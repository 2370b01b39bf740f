apiVersion: v1
kind: Service
metadata: { name: postgres }
spec:
  selector: { component: postgres }
  ports: [{ name: postgres, port: 5432, targetPort: postgres }]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: postgres }
spec:
  serviceName: postgres
  selector: { matchLabels: { component: postgres } }
  template:
    metadata: { labels: { component: postgres } }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: postgres
          image: postgres:15-bookworm
          env:
            - { name: PGDATA, value: /var/lib/postgresql/data/starpost }
            - { name: POSTGRES_USER, value: starpost }
            - name: POSTGRES_PASSWORD
              valueFrom: { secretKeyRef: { name: starpost, key: postgres-password } }
          ports: [{ name: postgres, containerPort: 5432 }]
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { cpu: "2", memory: 1Gi }
          readinessProbe:
            exec: { command: [pg_isready, --host=127.0.0.1, --username=starpost] }
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /var/lib/postgresql/data }
            - { name: sockets, mountPath: /var/run/postgresql }
            - { name: tmp, mountPath: /tmp }
      volumes: [{ name: sockets, emptyDir: {} }, { name: tmp, emptyDir: {} }]
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: 5Gi } }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: to-database }
spec:
  podSelector:
    matchExpressions: [{ key: tier, operator: In, values: [service, migration] }]
  policyTypes: [Egress]
  egress:
    - to: [{ podSelector: { matchLabels: { component: postgres } } }]
      ports: [{ port: 5432 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: postgres }
spec:
  podSelector: { matchLabels: { component: postgres } }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{ key: tier, operator: In, values: [service, migration] }]
      ports: [{ port: 5432 }]
