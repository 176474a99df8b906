# For Theia Cloud, which starts one pod for each workspace. Set the image, and the namespace and ingress of your installation.
apiVersion: theia.cloud/v1beta10
kind: AppDefinition
metadata:
  name: claude-theia
  namespace: theia-cloud
spec:
  name: claude-theia
  image: registry.example.com/claude-theia:0.1.0
  imagePullPolicy: IfNotPresent
  uid: 1000
  port: 3000
  ingressname: theia-cloud-demo-ws-ingress
  # Only for plugins that have webviews.
  ingressHostnamePrefixes:
    - "*.webview."
  minInstances: 0
  maxInstances: 20
  # Minutes from a pod's start, however busy it is. 0 is never.
  timeout: 720
  requestsMemory: 1536Mi
  limitsMemory: 3Gi
  requestsCpu: 250m
  limitsCpu: "2"
  # The whole home, so that tabs, conversations and the sign-in outlast the pod.
  mountPath: /home/node
