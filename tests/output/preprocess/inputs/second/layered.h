second __FILE__
