// FLAGS: --symbol-privatize=exclude=main,library --symbol-dce

func.func @ping() { call @pong() : () -> () return }
func.func @pong() { call @ping() : () -> () return }
func.func private @in_text()
func.func private @in_type()
func.func private @under_unknown()
module @library {
  func.func nested @wanted()
  func.func nested @unwanted()
}
func.func @main() {
  %0 = "x.use"() ({
    "x.use"() {a = @under_unknown} : () -> ()
  }) {a = #x.text<[@in_text]>, b = [@library::@wanted]} : () -> !x.text<@in_type>
  return
}
// BECOMES
func.func private @in_text()
func.func private @in_type()
func.func private @under_unknown()
module @library {
  func.func nested @wanted()
}
func.func @main() {
  %0 = "x.use"() ({
    "x.use"() {a = @under_unknown} : () -> ()
  }) {a = #x.text<[@in_text]>, b = [@library::@wanted]} : () -> !x.text<@in_type>
  return
}
