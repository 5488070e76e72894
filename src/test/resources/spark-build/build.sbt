scalaVersion := "2.12.18"
libraryDependencies ++= Seq(
  "org.apache.spark" %% "spark-sql" % "3.5.5" % Provided,
  "com.typesafe" % "config" % "1.4.3",
  "com.github.sbt" % "junit-interface" % "0.13.3" % Test
)
assembly / assemblyJarName := "job-all.jar"
