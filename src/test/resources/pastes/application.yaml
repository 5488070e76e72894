apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
spec:
  image: "registry.example.com/spark:3.5.5"
  sparkVersion: 3.5.5
  sparkConf:
    spark.jars.packages: >-
      org.example:lake_2.12:3.2.0,
      driver:driver:42.7
    spark.jars.ivy: /tmp/ivy
  deps:
    excludePackages:
      - org.example:logging
  driver:
    cores: 1
