apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: to-database }
spec:
  podSelector:
    matchExpressions: [{ key: tier, operator: In, values: [service, migration] }]
  policyTypes: [Egress]
  egress:
    # To any address. Add `to: [{ ipBlock: { cidr: ... } }]` with your database's.
    - ports: [{ port: 5432 }]
