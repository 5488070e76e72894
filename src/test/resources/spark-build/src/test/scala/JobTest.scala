import org.junit.{Assert, Test}

class JobTest {
  @Test def greets(): Unit = Assert.assertEquals("concat(hello, id)", Job.greeting.toString)
}
