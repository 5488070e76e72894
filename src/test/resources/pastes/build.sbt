ThisBuild / scalaVersion := "2.12.18"
ThisBuild / organization := "com.acme"

val sparkVersion = "3.5.5"
object Versions { val lake = "3.2.0" }
lazy val lake = ("org.example" %% "lake" % Versions.lake).exclude("org.example", "logging")

lazy val root = (project in file("."))
  .settings(
    name := "nightly",
    resolvers += "Acme" at "https://repo.example.com/maven",
    libraryDependencies ++= Seq(
      "org.apache.spark" %% "spark-sql" % sparkVersion % Provided,
      lake,
      "driver" % "driver" %
        "42.7",
      "org.example" %% "checks" % "1.0" % "it,test"
    ),
    assembly / assemblyMergeStrategy := {
      case PathList("META-INF", _*) => MergeStrategy.discard
      case _ => MergeStrategy.first
    }
  )
